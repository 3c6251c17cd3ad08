#include "handout/chapters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "course/exercise_files.hpp"
#include "course/hints.hpp"
#include "scaffold/declaration.hpp"
#include "support/course_headers.hpp"
#include "support/includes.hpp"
#include "support/starter.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

const PathPatterns header_files = {"*.hpp", "*.cuh", "*.h"};
const PathPatterns figure_files = {"*.svg", "*.png", "*.jpg", "*.jpeg", "*.gif"};

bool is_example(const std::string& path) { return matches_any(path, {"chapters/*/examples/*"}); }

bool may_be_included(const std::string& path) {
  return matches_any(path, header_files) &&
         matches_any(path, {"chapters/*", "tests/harness/*", "tools/*"}) &&
         !matches_any(path, {"*/right/*", "*/wrong/*", "*/steps/*", "tools/instructor/*"});
}

/// The files of the checkout that a source includes, looked for as its compiler would.
std::vector<std::string> included_files(const FileSet& files, const fs::path& root,
                                        const std::string& path) {
  const fs::path chapter = fs::path("chapters") / *std::next(fs::path(path).begin());
  std::vector<std::string> found;
  for (const support::Include& include : support::includes_in(files.at(path).content)) {
    for (const fs::path& folder :
         {fs::path(path).parent_path(), chapter, fs::path("chapters"), fs::path("tests")}) {
      const std::string place = (folder / include.name).lexically_normal();
      if (!files.contains(place) && !fs::is_regular_file(root / place)) continue;
      found.push_back(place);
      break;
    }
  }
  return found;
}

/// Adds what the file includes, and so on. Returns the first of those that must not be handed out.
std::optional<std::string> add_included(FileSet& files, const fs::path& root,
                                        const std::string& path) {
  for (const std::string& included : included_files(files, root, path)) {
    if (files.contains(included)) continue;
    if (!may_be_included(included)) return included;
    add_from_checkout(files, root, included);
    if (auto barred = add_included(files, root, included)) return barred;
  }
  return std::nullopt;
}

void add_all_included(FileSet& files, const fs::path& root, std::vector<std::string>& notes) {
  std::vector<std::string> sources;
  for (const auto& [path, file] : files) {
    if (matches_any(path, header_files) || matches_any(path, {"*.cu", "*.cpp"})) {
      sources.push_back(path);
    }
  }
  for (const std::string& path : sources) {
    const std::optional<std::string> barred = add_included(files, root, path);
    if (!barred) continue;
    const std::string reason =
        fmt::format("{} includes {}, which is not handed out.", path, *barred);
    if (!is_example(path)) {
      throw support::Error(reason + " Move what it needs to a header in the chapter's folder.");
    }
    files.erase(path);
    notes.push_back(reason + " So it is left out too.");
  }
}

void add_exercise(FileSet& files, const cli::Workspace& workspace, const ExerciseSettings& settings,
                  int hints, std::vector<std::string>& notes) {
  const fs::path& root = workspace.manifest.root;
  support::Exercise exercise = *settings.exercise;
  const std::string folder = fmt::format("chapters/{}/{}/", exercise.chapter, exercise.name);
  add_from_checkout(files, root, folder + "task.hpp");
  add_from_checkout(files, root, folder + "cases.cpp");
  if (fs::exists(root / folder / "bench.cu")) add_from_checkout(files, root, folder + "bench.cu");
  if (hints > 0 && fs::exists(exercise.hints)) {
    files[folder + "hints.md"] = {
        cli::first_hints(support::read_needed_file(exercise.hints), hints)};
  }
  for (const fs::path& file : data_files(exercise)) {
    const std::string path = file.lexically_relative(root);
    if (path.starts_with("chapters/")) {
      add_from_checkout(files, root, path);
    } else {
      notes.push_back(
          fmt::format("the cases of {} read {}, which is not handed out. If students lack it, move "
                      "it to {}data/.",
                      exercise.name, support::shown_path(file), folder));
    }
  }

  const std::string starter = fmt::format("starter/{}/{}.cu", exercise.chapter, exercise.name);
  const std::string original = support::original_starter(exercise);
  files[starter] = files[folder + "pristine.txt"] = {original};
  if (support::read_file(exercise.starter) != original) {
    notes.push_back(fmt::format(
        "{} has been changed here. Students get the original. To give them this one, delete "
        "{}pristine.txt and hand out again.",
        starter, folder));
  }

  exercise.memory_mb = settings.conditions.memory_mb.value_or(exercise.memory_mb);
  exercise.points = static_cast<int>(std::lround(settings.points));
  if (exercise.points != settings.points) {
    notes.push_back(
        fmt::format("{} is worth {} points. The README says so, but `list` and `check` "
                    "show whole points: {}.",
                    exercise.name, settings.points, exercise.points));
  }
  files[fmt::format("chapters/{}/CMakeLists.txt", exercise.chapter)].content +=
      declaration_of(exercise);
}

/// Adds the lesson, and the examples, figures and headers that the chapter's files name.
void add_lesson(FileSet& files, const fs::path& root, const std::string& chapter) {
  const std::string folder = "chapters/" + chapter;
  if (fs::exists(root / folder / "README.md"))
    add_from_checkout(files, root, folder + "/README.md");
  std::vector<std::string> candidates;
  for (const std::string& path : files_below(root, folder)) {
    const std::string parent = fs::path(path).parent_path();
    const bool is_in_place =
        parent == folder || parent == folder + "/figures" || files.contains(parent + "/task.hpp");
    const bool is_of_a_kind = matches_any(path, figure_files) || matches_any(path, header_files);
    if (is_example(path) || (is_in_place && is_of_a_kind)) candidates.push_back(path);
  }
  add_those_named(files, root, candidates);
}

}  // namespace

void add_chapters(FileSet& files, const cli::Workspace& workspace,
                  const std::vector<ExerciseSettings>& chosen, int hints,
                  std::vector<std::string>& notes) {
  std::map<std::string, FileSet> chapters;
  for (const ExerciseSettings& settings : chosen) {
    add_exercise(chapters[settings.exercise->chapter], workspace, settings, hints, notes);
  }
  for (auto& [chapter, own_files] : chapters) {
    add_lesson(own_files, workspace.manifest.root, chapter);
    files.merge(own_files);
  }
  add_all_included(files, workspace.manifest.root, notes);

  support::HeaderList headers;
  for (const ExerciseSettings& settings : chosen) {
    support::add_to_header_list(headers, *settings.exercise);
  }
  std::erase_if(headers,
                [&](const auto& entry) { return !files.contains("chapters/" + entry.first); });
  files[std::string("chapters/") + support::header_list_name] = {
      support::header_list_text(headers)};
}

}  // namespace instructor
