#include "course/pristine.hpp"

#include <fmt/format.h>

#include <optional>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/fingerprint.hpp"
#include "support/text.hpp"
#include "system/process.hpp"

namespace cli {
namespace {

fs::path starter_snapshot_path(const Workspace& workspace, const support::Exercise& exercise) {
  return workspace.manifest.root / ".workbook/starters" /
         fmt::format("{}-{}.txt", exercise.name, exercise.starter_fingerprint);
}

std::optional<std::string> read_if_pristine(const support::Exercise& exercise,
                                            const fs::path& file) {
  const auto content = support::read_file(file);
  return content && support::matches_starter_fingerprint(exercise, *content) ? content
                                                                             : std::nullopt;
}

std::optional<std::string> git_output(const fs::path& root, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"git", "-C", root});
  try {
    const Captured result = run_captured({.arguments = arguments, .keeps_errors_apart = true});
    if (result.status == 0) return result.output;
  } catch (const support::Error&) {
    return std::nullopt;  // git is not installed.
  }
  return std::nullopt;
}

// The student may have committed answers, so the newest version need not be the one.
std::optional<std::string> starter_from_git(const fs::path& root,
                                            const support::Exercise& exercise) {
  const std::string file = "./" + exercise.starter.lexically_relative(root).string();
  const auto commits = git_output(root, {"rev-list", "HEAD", "--", file});
  for (const std::string& commit : support::split_lines(commits.value_or(""))) {
    auto content = git_output(root, {"cat-file", "blob", commit + ':' + file});
    if (content && support::matches_starter_fingerprint(exercise, *content)) return content;
  }
  return std::nullopt;
}

}  // namespace

fs::path pristine_copy_path(const support::Exercise& exercise) {
  return exercise.task.parent_path() / "pristine.txt";
}

std::string pristine_starter(const Workspace& workspace, const support::Exercise& exercise) {
  auto content = read_if_pristine(exercise, pristine_copy_path(exercise));
  if (!content) content = starter_from_git(workspace.manifest.root, exercise);
  if (!content) content = read_if_pristine(exercise, starter_snapshot_path(workspace, exercise));
  if (content) return *content;
  std::error_code ignored;
  throw support::Error(fmt::format(
      "the original of {} is not to be found: {} {}, and git has no version with the exercise's "
      "STARTER_FINGERPRINT. Nothing was changed. Take the file from a fresh copy of the workbook.",
      support::shown_path(exercise.starter), support::shown_path(pristine_copy_path(exercise)),
      fs::exists(pristine_copy_path(exercise), ignored) ? "is out of date" : "does not exist"));
}

void snapshot_starters(const Workspace& workspace) {
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    const fs::path snapshot = starter_snapshot_path(workspace, exercise);
    std::error_code failure;
    if (fs::exists(pristine_copy_path(exercise), failure) || fs::exists(snapshot, failure))
      continue;
    const auto content = read_if_pristine(exercise, exercise.starter);
    if (!content) continue;
    fs::create_directories(snapshot.parent_path(), failure);
    try {
      support::replace_file(snapshot, *content);
    } catch (const support::Error&) {
      return;  // A folder that cannot be written must not stop other commands.
    }
  }
}

}  // namespace cli
