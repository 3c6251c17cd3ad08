#include "gradescope/gradescope.hpp"

#include "commands/verbs.hpp"

namespace instructor {

void add_gradescope(CLI::App& app, cli::Action& action) {
  auto [command, options] = cli::add_command<GradescopeOptions>(
      app, action, "gradescope", "Write an autograder for Gradescope", gradescope_command);
  cli::add_text(command, "--out", options.out, "F.zip", "The zip to write (required)");
  add_course_options(command, options.course_file, options.exercises,
                     "Exercises or chapters (default: the course file's, or all)");
  cli::add_number(
      command, "--timeout", options.timeout_seconds, 1, 86'400,
      "The assignment's timeout on Gradescope, in seconds (default: 600; at most 2400)");
  CLI::Option* source = cli::add_text(command, "--source", options.source, "", "")->group("");
  cli::add_text(command, "--step", options.step, "", "")->group("")->needs(source);
}

}  // namespace instructor
