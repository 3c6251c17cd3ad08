#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"
#include "support/url.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace cli {
namespace {

const support::Exercise& traced_exercise(const Workspace& workspace, const TraceOptions& options) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  if (!options.exercise.empty()) {
    const Selection selection = select_exercises(course, {options.exercise});
    if (selection.size() == 1) return *selection.front();
    throw support::Error(fmt::format("{} is a chapter. Name one exercise, as in: {} trace {}",
                                     options.exercise, workspace.command, selection.front()->name));
  }
  if (const fs::path file = options.request.file; !file.empty()) {
    for (const support::Exercise& exercise : course) {
      if (exercise.name == file.stem()) return exercise;
    }
    throw support::Error(
        fmt::format("say which exercise the file answers: {} trace EXERCISE --file {}",
                    workspace.command, support::shell_word(support::shown_path(file))));
  }
  const support::Exercise* next = next_unsolved(course, load_progress(workspace.progress_file));
  if (next == nullptr)
    throw support::Error("every exercise is solved. Name the one that you mean.");
  return *next;
}

/// The solution has a page of its own, so that it can lie open beside the student's.
fs::path trace_page_file(const Workspace& workspace, const support::Exercise& exercise,
                         const TraceOptions& options) {
  if (!options.page.empty()) return fs::absolute(options.page).lexically_normal();
  return workspace.progress_file.parent_path() / "traces" /
         (exercise.name + (options.request.solution ? "-solution.html" : ".html"));
}

/// Under WSL the browser runs on Windows, which has its own names for our files.
std::string trace_page_link(const fs::path& page) {
  const std::string path = support::url_escaped(page.string());
  const char* distribution = std::getenv("WSL_DISTRO_NAME");
  if (distribution == nullptr || *distribution == '\0') return "file://" + path;
  const bool is_on_a_drive = path.starts_with("/mnt/") && path.find('/', 5) == 6;
  if (is_on_a_drive) return fmt::format("file:///{}:{}", path[5], path.substr(6));
  return "file://wsl.localhost/" + support::url_escaped(distribution) + path;
}

Command tracing_grader(const support::Exercise& exercise, const GradeRequest& request,
                       const fs::path& page, const support::TempFolder& scratch) {
  Command command{{exercise.grader, "--trace", page, "--file", graded_file(exercise, request)},
                  {{"TMPDIR", scratch.path()}},
                  scratch.path() / "errors.txt"};
  std::vector<std::string>& arguments = command.arguments;
  if (request.seed) arguments.insert(arguments.end(), {"--seed", std::to_string(*request.seed)});
  if (!request.only_case.empty()) arguments.insert(arguments.end(), {"--case", request.only_case});
  return command;
}

}  // namespace

Exit trace_command(const Workspace& workspace, const TraceOptions& options) {
  GradeRequest request = options.request;
  if (!request.file.empty()) request.file = existing_source(request.file);
  const support::Exercise& exercise = traced_exercise(workspace, options);
  const fs::path page = trace_page_file(workspace, exercise, options);
  build_targets(workspace, {exercise.target}, "the grader");

  const support::TempFolder scratch;
  const Command command = tracing_grader(exercise, request, page, scratch);
  const Captured result = run_captured(command);
  // The grader says what it drew only once the page is written.
  if (result.output.empty() || result.status > static_cast<int>(Exit::tool_problem)) {
    const std::string errors = support::read_file(command.error_file).value_or("");
    throw support::Error(fmt::format("could not trace {}: {}", exercise.name,
                                     read_verdict(exercise, result.status, "", errors).text));
  }
  fmt::print("{}\nThe page is {}. Open it in a browser:\n  {}\n", result.output,
             support::shown_path(page), trace_page_link(page));
  std::fflush(stdout);
  return static_cast<Exit>(result.status);
}

}  // namespace cli
