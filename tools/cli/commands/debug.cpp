#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "course/solution.hpp"
#include "debug/gpu_tools.hpp"
#include "process/process.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

/// A debugger needs Ctrl-C and the terminal for itself, so nothing of ours stays behind it.
[[noreturn]] void become_tool(const std::vector<std::string>& words) {
  std::string line = "$";
  for (const std::string& word : words) {
    line += ' ' + support::shell_word(word.starts_with('/') ? support::shown_path(word) : word);
  }
  fmt::print(stderr, "{}\n\n", line);
  process::become(words);
}

}  // namespace

Exit debug_command(const Workspace& workspace, const DebugOptions& options) {
  const support::Exercise& exercise = select_one_exercise(workspace, options.exercise, "debug");
  const GpuTool tool = gpu_tool_named(options.tool);
  GradeRequest request = options.request;
  request.backend = "gpu";
  if (!request.file.empty()) request.file = existing_source(request.file);
  if (request.solution) require_solutions({&exercise});
  build_graders(workspace, {&exercise}, /*for_gpu=*/true);

  const GraderRun exported =
      ask_grader(exercise, request, {"--export", tool.is_profiler ? "profiler" : "debugger"});
  if (exported.status == no_gpu_status) {
    throw support::Error(
        fmt::format("{0} needs a GPU, and none was found for this exercise. `{1} doctor` says why. "
                    "Without one, use `{1} check "
                    "{2} --case NAME` and `{1} trace {2}`.",
                    tool.program, workspace.command, exercise.name));
  }
  if (exported.status != 0) {
    fmt::print(stderr, "{}", exported.err);
    return exported.status == 1 ? Exit::code_problem : Exit::tool_problem;
  }
  const auto chosen = nlohmann::json::parse(exported.out);
  const auto words =
      under_gpu_tool(tool, workspace.manifest.toolchain.real_nvcc, options.tool_arguments,
                     chosen.at("command").get<std::vector<std::string>>());
  fmt::print(stderr, "Running {} on the GPU, case {} ({}). Its results are not compared.\n",
             support::shown_path(graded_file(exercise, request)),
             chosen.at("case").get<std::string>(), chosen.at("label").get<std::string>());
  become_tool(words);
}

}  // namespace cli
