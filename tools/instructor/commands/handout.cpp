#include "handout/handout.hpp"

#include "commands/verbs.hpp"

namespace instructor {

void add_handout(CLI::App& app, cli::Action& action) {
  auto [command, options] = cli::add_command<HandoutOptions>(
      app, action, "handout", "Write a copy of the course for students, without solutions",
      handout_command);
  cli::add_text(command, "--out", options.folder, "DIR", "A new or empty folder")->required();
  command
      .add_option("--chapters,--exercises", options.names,
                  "Chapters and exercises (default: those of the course file, or all)")
      ->delimiter(',')
      ->type_name("A,B");
  cli::add_text(command, "--course", options.course_file, "F",
                "Take the title, chapters, exercises and points from this course file");
  command.add_flag("--no-hints", options.without_hints,
                   "Leave out all hints, and not just the third");
  command.add_option("--allow", options.allowed, "Hand this out even if it has code of an answer")
      ->type_name("FILE");
}

}  // namespace instructor
