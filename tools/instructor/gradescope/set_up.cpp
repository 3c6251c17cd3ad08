#include <fmt/format.h>
#include <unistd.h>

#include "gradescope/assignment.hpp"
#include "gradescope/autograder.hpp"
#include "gradescope/permissions.hpp"
#include "support/starter.hpp"
#include "support/text.hpp"

namespace instructor {

namespace fs = std::filesystem;

Confinement autograder_confinement(const fs::path& source) {
  return {.kind = geteuid() == 0 ? "user" : "bubblewrap", .hidden = {source.parent_path()}};
}

fs::path starter_record_file(const fs::path& source, const support::Exercise& exercise) {
  return source / "starters" / (exercise.name + ".json");
}

void build_autograder(const cli::Workspace& workspace, const fs::path& source) {
  const Assignment assignment = read_assignment(source / assignment_file, workspace.manifest);
  build_confining_graders(workspace, assignment.exercises);
  fs::remove(source / "autograder");
  fs::create_symlink(fs::read_symlink("/proc/self/exe"), source / "autograder");
}

void prepare_autograder(const cli::Workspace& workspace, const fs::path& source) {
  const Assignment assignment = read_assignment(source / assignment_file, workspace.manifest);
  fs::create_directory(source / "starters");
  close_all_but_sources(source.parent_path());
  close_sources(source, workspace.manifest);
  for (const ExerciseSettings& settings : assignment.exercises) {
    const support::Exercise& exercise = *settings.exercise;
    const Record record = grade_answer(exercise, support::original_starter(exercise),
                                       settings.conditions, autograder_confinement(source));
    // A header that cannot be read would otherwise cost every student the exercise.
    if (record.status != support::Status::not_started || record.cases.empty()) {
      throw support::Error(fmt::format(
          "the starter of {} does not compile and run here, so no answer could be graded:\n{}",
          exercise.name, support::quoted_tail(record.feedback, 20)));
    }
    support::replace_file(starter_record_file(source, exercise), record_json(record));
    fmt::print("{} is ready.\n", exercise.name);
  }
}

}  // namespace instructor
