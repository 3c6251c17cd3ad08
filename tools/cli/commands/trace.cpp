#include <fmt/format.h>

#include <cstdio>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "course/solution.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "system/browser_link.hpp"
#include "system/files.hpp"

namespace cli {
namespace {

const support::Exercise& traced_exercise(const Workspace& workspace, const TraceOptions& options) {
  if (options.exercise.empty() && !options.request.file.empty())
    return namesake_of(workspace, options.request.file, "trace");
  return select_one_exercise(workspace, options.exercise, "trace");
}

/// The solution has a page of its own, so that it can lie open beside the student's.
fs::path trace_page_file(const Workspace& workspace, const support::Exercise& exercise,
                         const TraceOptions& options) {
  if (!options.page.empty()) return fs::absolute(options.page).lexically_normal();
  return workspace.progress_file.parent_path() / "traces" /
         (exercise.name + (options.request.solution ? "-solution.html" : ".html"));
}

}  // namespace

Exit trace_command(const Workspace& workspace, const TraceOptions& options) {
  GradeRequest request = options.request;
  if (!request.file.empty()) request.file = existing_source(request.file);
  const support::Exercise& exercise = traced_exercise(workspace, options);
  const fs::path page = trace_page_file(workspace, exercise, options);
  if (request.solution) require_solutions({&exercise});
  build_graders(workspace, {&exercise}, /*for_gpu=*/false);

  const GraderRun result = ask_grader(exercise, request, {"--trace", page});
  // The grader says what it drew only once the page is written.
  if (result.out.empty() || result.status > static_cast<int>(Exit::tool_problem)) {
    throw support::Error(
        fmt::format("could not trace {}: {}", exercise.name, result.fault(exercise)));
  }
  fmt::print("{}\nThe page is {}. Open it in a browser:\n  {}\n", result.out,
             support::shown_path(page), browser_link(page));
  std::fflush(stdout);
  return static_cast<Exit>(result.status);
}

}  // namespace cli
