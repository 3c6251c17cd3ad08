#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "debug/gpu_tools.hpp"
#include "support/error.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"
#include "system/process.hpp"

namespace cli {
namespace {

constexpr int no_gpu_status = 77;

struct Exported : Captured {
  std::string errors;
};

Exported export_one_case(const support::Exercise& exercise, const GradeRequest& request,
                         const GpuTool& tool) {
  const support::TempFolder scratch;
  Command command = grader_command(exercise, request, scratch);
  command.arguments.insert(command.arguments.end(),
                           {"--export", tool.is_profiler ? "profiler" : "debugger"});
  return {run_captured(command), support::read_file(command.error_file).value_or("")};
}

/// A debugger needs Ctrl-C and the terminal for itself, so nothing of ours stays behind it.
[[noreturn]] void become_tool(const std::vector<std::string>& words) {
  std::string line = "$";
  std::vector<char*> arguments;
  for (const std::string& word : words) {
    line += ' ' + support::shell_word(word.starts_with('/') ? support::shown_path(word) : word);
    arguments.push_back(const_cast<char*>(word.c_str()));
  }
  arguments.push_back(nullptr);
  fmt::print(stderr, "{}\n\n", line);
  std::fflush(nullptr);
  execv(arguments[0], arguments.data());
  throw support::Error(fmt::format("cannot start {}: {}.", words[0], std::strerror(errno)));
}

}  // namespace

Exit debug_command(const Workspace& workspace, const DebugOptions& options) {
  const support::Exercise& exercise = select_one_exercise(workspace, options.exercise, "debug");
  const GpuTool tool = gpu_tool_named(options.tool);
  GradeRequest request = options.request;
  request.backend = "gpu";
  if (!request.file.empty()) request.file = existing_source(request.file);
  build_targets(workspace, {exercise.target, "workbook_worker_gpu"}, "the grader");

  const Exported exported = export_one_case(exercise, request, tool);
  if (exported.status == no_gpu_status) {
    throw support::Error(fmt::format(
        "{0} needs a GPU, and none was found. `{1} doctor` says why. Without one, use `{1} check "
        "{2} --case NAME` and `{1} trace {2}`.",
        tool.program, workspace.command, exercise.name));
  }
  if (exported.status != 0) {
    fmt::print(stderr, "{}", exported.errors);
    return exported.status == 1 ? Exit::code_problem : Exit::tool_problem;
  }
  const auto chosen = nlohmann::json::parse(exported.output);
  const auto words = under_gpu_tool(tool, workspace.manifest.toolchain.nvcc, options.tool_arguments,
                                    chosen.at("command").get<std::vector<std::string>>());
  fmt::print(stderr, "Running {} on the GPU, case {} ({}). Its results are not compared.\n",
             support::shown_path(graded_file(exercise, request)),
             chosen.at("case").get<std::string>(), chosen.at("label").get<std::string>());
  become_tool(words);
}

}  // namespace cli
