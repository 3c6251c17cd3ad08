#include "commands/verbs.hpp"

#include <fmt/format.h>

#include "course/course.hpp"
#include "course/own_chapters.hpp"
#include "grading/grade_class.hpp"

namespace instructor {

void add_course_options(CLI::App& command, std::string& course_file,
                        std::vector<std::string>& exercises, const std::string& exercises_help) {
  cli::add_text(command, "--course", course_file, "F.yml",
                "Exercises, points, the seed and more; see examples/course.yml");
  const auto store = [&exercises](const std::string& list) {
    exercises = parse_exercise_list(list);
  };
  command.add_option_function<std::string>("--exercises", store, exercises_help)->type_name("A,B");
}

namespace {

struct ManifestOptions {
  std::string course_file;
};

/// The students' commands read no YAML, and ask here what their `--course` means.
cli::Exit print_manifest(const cli::Workspace& workbook, const ManifestOptions& options) {
  const cli::Workspace workspace = with_course(workbook, options.course_file);
  read_course(options.course_file, workspace.manifest);
  fmt::print("{}", workspace.manifest.file.string());
  return cli::Exit::ok;
}

}  // namespace

void add_verbs(CLI::App& app, cli::Action& action) {
  auto [command, options] =
      cli::add_command<ManifestOptions>(app, action, "manifest", "", print_manifest);
  command.group("");
  cli::add_text(command, "--course", options.course_file, "", "");
  add_grade(app, action);
  add_merge(app, action);
  add_handout(app, action);
  add_new(app, action);
  add_gradescope(app, action);
}

}  // namespace instructor
