#include "course/reset.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "course/progress.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/starter.hpp"

namespace cli {
namespace {

// Beside the file and not in .workbook/, which people remove to set up afresh.
fs::path keep_backup(const fs::path& file, const std::string& content) {
  for (int number = 1;; ++number) {
    fs::path backup = fmt::format("{}.backup-{}", file.string(), number);
    // Creating the name claims it, even against another terminal.
    const int claim = open(backup.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST) continue;
    if (claim < 0) throw support::cannot_write(backup);
    close(claim);
    try {
      support::replace_file(backup, content);
    } catch (const support::Error&) {
      unlink(backup.c_str());
      throw;
    }
    return backup;
  }
}

}  // namespace

std::string reset_starter(const Workspace& workspace, const support::Exercise& exercise) {
  const std::string name = support::shown_path(exercise.starter);
  if (support::is_being_written(exercise)) {
    throw support::Error(fmt::format(
        "{} is itself the exercise's starter, so there is no original to go back to. Nothing was "
        "changed. Use git, or take the file from a handout.",
        name));
  }
  const std::string pristine = support::original_starter(exercise);
  std::error_code ignored;
  const bool exists = fs::exists(exercise.starter, ignored);
  std::string report = name + " is back as it was handed out.\n";
  if (exists) {
    const std::string answer = support::read_needed_file(exercise.starter);
    if (answer == pristine) return name + " is already as it was handed out.\n";
    report += fmt::format("Your version is kept as {}\n",
                          support::shown_path(keep_backup(exercise.starter, answer)));
  }
  fs::create_directories(exercise.starter.parent_path(), ignored);
  // If the starter is a link to a file elsewhere, it stays one.
  support::replace_file(exists ? fs::canonical(exercise.starter) : exercise.starter, pristine);
  update_progress(workspace.progress_file, exercise.name,
                  [](ExerciseProgress& record) { record.passed_digest.clear(); });
  return report;
}

}  // namespace cli
