#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/exercise_files.hpp"
#include "gradescope/results.hpp"
#include "gradescope/zip.hpp"
#include "support/starter.hpp"

namespace instructor {
namespace {

namespace fs = std::filesystem;

/// A `.cu` file there may be an answer, and a benchmark's header may hold a rival kernel.
bool is_source_of_cases(const fs::path& file) {
  const bool is_code = file.extension() == ".cpp" || file.extension() == ".hpp" ||
                       file.extension() == ".h" || file.extension() == ".cuh";
  return is_code && !file.stem().string().ends_with("_bench");
}

class AutograderSources {
 public:
  AutograderSources(fs::path root, ZipFiles& files) : root_(std::move(root)), files_(files) {}

  void add(const fs::path& file, const std::string& content) {
    files_["workbook/" + file.lexically_relative(root_).string()] = content;
  }

  void add(const fs::path& file) { add(file, support::read_needed_file(file)); }

  void add_tree(const fs::path& folder) {
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.filename().string().starts_with('.')) continue;
      if (is_directory(path)) add_tree(path);
      if (is_regular_file(path)) add(path);
    }
  }

  void add_sources_of_cases(const fs::path& folder) {
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (is_regular_file(path) && is_source_of_cases(path)) add(path);
    }
  }

 private:
  fs::path root_;
  ZipFiles& files_;
};

}  // namespace

ZipFiles autograder_files(const cli::Workspace& workspace, const Assignment& assignment) {
  const fs::path& root = workspace.manifest.root;
  const fs::path scripts = root / "tools/instructor/gradescope";
  const std::vector<ExerciseResult> nothing_graded(assignment.exercises.size());
  ZipFiles files = {{"setup.sh", support::read_needed_file(scripts / "setup.sh")},
                    {"run_autograder", support::read_needed_file(scripts / "run_autograder.sh")},
                    {assignment_file, assignment_json(assignment)},
                    {"first_results.json", results_json(assignment, nothing_graded, {})}};

  AutograderSources sources(root, files);
  for (const char* file :
       {"workbook", "CMakeLists.txt", "environment.yml", "LICENSE", "tests/CMakeLists.txt"}) {
    sources.add(root / file);
  }
  sources.add_tree(root / "tools");
  sources.add_tree(root / "tests/harness");
  sources.add_sources_of_cases(root / "chapters");

  std::set<std::string> chapters;
  for (const ExerciseSettings& settings : assignment.exercises) {
    const support::Exercise& exercise = *std::ranges::find(
        workspace.manifest.exercises, settings.exercise->name, &support::Exercise::name);
    chapters.insert(exercise.chapter);
    // What lies in starter/ may be the instructor's own answer by now.
    const std::string starter = support::original_starter(exercise);
    sources.add(exercise.starter, starter);
    sources.add(support::pristine_copy_path(exercise), starter);
    for (const fs::path& file : data_files(exercise)) {
      if (*file.lexically_relative(root).begin() != "chapters") {
        throw support::Error(
            fmt::format("the cases of {} read {}, which Gradescope would not have. Move it to {}.",
                        exercise.name, support::shown_path(file),
                        support::shown_path(exercise.task.parent_path() / "data")));
      }
      sources.add(file);
    }
  }
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (!chapters.contains(exercise.chapter)) continue;  // A chapter is declared as a whole.
    const fs::path chapter = root / "chapters" / exercise.chapter;
    sources.add_sources_of_cases(chapter);
    sources.add(chapter / "CMakeLists.txt");
    sources.add_sources_of_cases(exercise.task.parent_path());
  }
  return files;
}

}  // namespace instructor
