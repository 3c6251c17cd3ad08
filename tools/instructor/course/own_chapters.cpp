#include "course/own_chapters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "course/build.hpp"
#include "course/course.hpp"
#include "course/whole_course.hpp"
#include "process/process.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

namespace fs = cli::fs;
using nlohmann::json;

json declared_exercises(const cli::Workspace& workspace, const std::vector<std::string>& chapters,
                        const fs::path& build) {
  const process::Captured cmake = process::run_captured(
      {.words = {workspace.cmake, "-C", workspace.build_folder / "course_settings.cmake", "-S",
                 workspace.manifest.root / "tools/cmake/course", "-B", build,
                 fmt::format("-DWORKBOOK_CHAPTERS={}", fmt::join(chapters, ";"))},
       .keeps_errors_apart = true});
  if (!cmake.succeeded()) {
    throw support::Error("CMake cannot read the course's chapters. Mend what it says:\n" +
                         support::quoted_tail(cmake.err, 20));
  }
  return json::parse(support::read_needed_file(build / "exercises.json"));
}

/// An exercise in a chapter of ours comes after those that the chapter has.
void add_exercise(json::array_t& exercises, json added) {
  const auto text = [](const json& entry, const char* key) {
    return entry.at(key).get<std::string>();
  };
  for (const json& known : exercises) {
    // Students' files are matched to exercises whatever their case.
    if (support::lower_case(text(known, "name")) == support::lower_case(text(added, "name"))) {
      throw support::Error(
          fmt::format("two exercises have one name: {} and {}. Rename the second.",
                      support::shown_path(fs::path(text(known, "task")).parent_path()),
                      support::shown_path(fs::path(text(added, "task")).parent_path())));
    }
    if (known.at("chapter") == added.at("chapter") && !fs::exists(text(added, "lesson"))) {
      added["lesson"] = known.at("lesson");
    }
  }
  const auto later = std::ranges::find_if(exercises, [&](const json& known) {
    return text(known, "chapter") > text(added, "chapter");
  });
  exercises.insert(later, std::move(added));
}

}  // namespace

std::vector<fs::path> chapters_in(const fs::path& root) {
  std::set<fs::path> chapters;
  std::error_code absent;
  for (const fs::path& folder : fs::directory_iterator(root / "chapters", absent)) {
    if (fs::exists(folder / "CMakeLists.txt", absent)) chapters.insert(folder);
  }
  return {chapters.begin(), chapters.end()};
}

cli::Workspace with_own_chapters(const cli::Workspace& workspace,
                                 const std::vector<fs::path>& folders) {
  std::set<fs::path> seen = cli::folders_of(workspace);
  seen.insert(fs::canonical(workspace.manifest.root));
  std::vector<std::string> chapters;
  std::string key;
  for (const fs::path& folder : folders) {
    if (!fs::exists(folder)) continue;
    const fs::path root = fs::canonical(folder);
    if (!seen.insert(root).second) continue;
    if (root.string().find_first_of(";\\[]\"$") != std::string::npos) {
      throw support::Error(fmt::format(
          "CMake cannot build in {}. Rename the folder, so that its path has none of ;\\[]\"$",
          root.string()));
    }
    key += root.string() + '\n';
    for (const fs::path& chapter : chapters_in(root)) chapters.push_back(chapter);
  }
  if (chapters.empty()) return workspace;

  const fs::path build = workspace.build_folder / "courses" / cli::digest(key);
  const support::FileLock lock = cli::lock_build(workspace);
  json manifest = json::parse(support::read_needed_file(workspace.manifest.file));
  for (const json& exercise : declared_exercises(workspace, chapters, build)) {
    add_exercise(manifest.at("exercises").get_ref<json::array_t&>(), exercise);
  }
  support::replace_file(build / "manifest.json", support::json_text(manifest));
  cli::Workspace wider = workspace;
  wider.manifest = support::read_manifest(build / "manifest.json");
  return wider;
}

cli::Workspace with_course(const cli::Workspace& workspace, const fs::path& course_file) {
  return with_own_chapters(workspace, read_chapter_folders(course_file));
}

}  // namespace instructor
