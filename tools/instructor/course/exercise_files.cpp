#include "course/exercise_files.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "support/comments.hpp"
#include "support/course_headers.hpp"
#include "support/includes.hpp"

namespace instructor {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sources_of_cases(const support::Exercise& exercise) {
  return support::with_included_files(exercise.task.parent_path() / "cases.cpp",
                                      support::include_folders(exercise));
}

std::vector<std::string> strings_in(std::string_view code) {
  std::vector<std::string> strings;
  while (!code.empty()) {
    std::size_t length = std::max<std::size_t>(support::comment_length(code), 1);
    if (code.starts_with("'\"'")) length = 3;
    if (code[0] == '"') {
      while (length < code.size() && code[length] != '"') length += code[length] == '\\' ? 2 : 1;
      strings.emplace_back(code.substr(1, length++ - 1));
    }
    code.remove_prefix(std::min(length, code.size()));
  }
  return strings;
}

/// Outside `data/`, answers and hints are never data, whatever names them, and nor is what an
/// editor leaves behind.
bool may_be_data(const fs::path& path) {
  static const std::set<std::string> names = {"right",        "wrong",     "hints.md",
                                              "pristine.txt", "README.md", "CMakeLists.txt"};
  static const std::set<std::string> extensions = {".cu", ".cpp", ".hpp", ".cuh", ".h", ".patch"};
  const std::string name = path.filename();
  return !name.starts_with('.') && !name.starts_with('#') && !name.ends_with('~') &&
         !names.contains(name) && !extensions.contains(path.extension());
}

void add_data_below(const fs::path& folder, Files& files) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (!may_be_data(entry.path())) continue;
    if (entry.is_regular_file(absent)) {
      files.insert(entry.path());
    } else if (!entry.is_symlink(absent)) {
      add_data_below(entry.path(), files);
    }
  }
}

/// Adds what the string names, if it is read as a path from `base`.
void add_named(const fs::path& base, const std::string& text, const fs::path& chapters,
               Files& files) {
  fs::path path = (base / fs::path(text).relative_path()).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code absent;
  if (!may_be_data(path)) return;
  if (fs::is_regular_file(path, absent) && path.has_extension()) files.insert(path);
  const bool is_folder_of_data = path.string().starts_with((chapters / "").string()) &&
                                 !fs::exists(path / "task.hpp", absent) &&
                                 !fs::exists(path / "CMakeLists.txt", absent);
  if (is_folder_of_data) add_data_below(path, files);
}

/// As "case_" or "/case_{}.txt" does for case_7.txt.
bool starts_name_of(const std::string& text, const fs::path& file) {
  constexpr std::size_t shortest = 3;
  const std::string start = fs::path(text.substr(0, text.find_first_of("{%"))).filename();
  const std::string name = file.filename();
  return start.size() >= shortest && name.starts_with(start);
}

}  // namespace

Files data_files(const support::Exercise& exercise) {
  const fs::path folder = exercise.task.parent_path();
  const fs::path chapters = support::chapters_folder_of(exercise);
  Files beside_cases;
  add_data_below(folder, beside_cases);
  Files files;
  std::error_code absent;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder / "data", absent)) {
    if (entry.is_regular_file(absent)) files.insert(entry.path());
  }
  for (const fs::path& source : sources_of_cases(exercise)) {
    for (const std::string& text : strings_in(support::read_needed_file(source))) {
      for (const fs::path& base :
           {folder, folder.parent_path(), chapters, chapters.parent_path(), source.parent_path()}) {
        add_named(base, text, chapters, files);
      }
      if (text.starts_with('/')) add_named("/", text, chapters, files);
      for (const fs::path& file : beside_cases) {
        if (starts_name_of(text, file)) files.insert(file);
      }
    }
  }
  return files;
}

Files files_behind_verdicts(const support::Exercise& exercise) {
  Files files = data_files(exercise);
  add_data_below(exercise.task.parent_path(), files);
  files.merge(support::headers_for_answers(exercise));
  const std::vector<fs::path> sources = sources_of_cases(exercise);
  files.insert(sources.begin(), sources.end());
  return files;
}

}  // namespace instructor
