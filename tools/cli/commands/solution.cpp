#include "course/solution.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "commands/commands.hpp"
#include "course/selection.hpp"
#include "display/comparison.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

bool agrees_to_early_solution(const Workspace& workspace, const support::Exercise& exercise) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) {
    throw support::Error(
        fmt::format("{1} has not passed yet, and the solution would give it away.\n"
                    "For a hint: {0} hint {1}\nTo see it anyway: {0} solution {1} --yes",
                    workspace.command, exercise.name));
  }
  fmt::print(stderr, "{} has not passed yet. Show the solution anyway? [y/N] ", exercise.name);
  std::array<char, 256> line{};
  const bool answered = std::fgets(line.data(), line.size(), stdin) != nullptr;
  support::stop_if_interrupted();
  const std::string answer = answered ? support::trimmed(line.data()) : "";
  return answer.starts_with('y') || answer.starts_with('Y');
}

}  // namespace

Exit solution_command(const Workspace& workspace, const SolutionOptions& options) {
  const support::Exercise& exercise = select_one_exercise(workspace, options.exercise, "solution");
  const TextLines lines =
      compare_with_solution(exercise, window_size().cols, Painter::for_output());
  if (options.early || has_passed(exercise, load_progress(workspace.progress_file)) ||
      agrees_to_early_solution(workspace, exercise)) {
    fmt::print("{}", text_of_lines(lines));
  } else {
    fmt::print("For a hint: {} hint {}\n", workspace.command, exercise.name);
  }
  return Exit::ok;
}

}  // namespace cli
