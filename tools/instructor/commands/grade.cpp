#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/verbs.hpp"
#include "grading/grade_class.hpp"
#include "intake/intake.hpp"

namespace instructor {

void add_grade(CLI::App& app, cli::Action& action) {
  auto [command, options] = cli::add_command<ClassOptions>(
      app, action, "grade", "Grade a whole class, and write its marks and feedback", grade_class);
  cli::add_text(
      command, "SUBMISSIONS", options.submissions, "",
      "A folder for each student, or an LMS's download. It is added to the class in --out");
  cli::add_text(command, "--out", options.out, "DIR", "Where marks, feedback and the cache go")
      ->required();
  add_course_options(
      command, options.course_file, options.exercises,
      "Exercises or chapters (default: the course file's, or those that the class worked on)");
  command.add_option("--remove", options.removed, "Take this student out of the class in --out")
      ->allow_extra_args(false)
      ->type_name("STUDENT");
  cli::add_jobs(command, options.jobs);
  cli::add_text(command, "--layout", options.layout, "NAME",
                fmt::format("One of {} (default: recognise it)", fmt::join(layout_names(), ", ")));
  cli::add_text(command, "--name-encoding", options.name_encoding, "NAME",
                "Of file names that are not UTF-8, such as GBK or CP866");
  command
      .add_option_function<std::string>(
          "--shard",
          [&options = options](const std::string& text) { options.shard = parse_shard(text); },
          "Grade the Kth of N parts of the class, for `merge` to join")
      ->type_name("K/N");
  command.add_flag("--dry-run", options.dry_run,
                   "Read the class, build the graders and check the solutions, but grade nobody");
  command.add_flag("--no-sandbox", options.no_sandbox,
                   "Run students' code with your own rights, under limits alone");
}

}  // namespace instructor
