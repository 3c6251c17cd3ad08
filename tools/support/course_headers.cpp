#include "support/course_headers.hpp"

#include <algorithm>

#include "support/fingerprint.hpp"
#include "support/includes.hpp"
#include "support/text.hpp"

namespace support {
namespace {

/// "" for a file that lies elsewhere.
std::string name_below(const fs::path& folder, const fs::path& file) {
  const fs::path name = file.lexically_relative(folder);
  return name.empty() || *name.begin() == ".." ? "" : name.string();
}

std::string name_in_course(const fs::path& file, const Exercise& exercise) {
  return name_below(chapters_folder_of(exercise), file);
}

bool is_task(const fs::path& header) { return header.filename() == "task.hpp"; }

std::set<fs::path> own_headers(const Exercise& exercise) {
  std::vector<fs::path> sources = {exercise.task, exercise.starter, exercise.solution};
  std::vector<fs::path> roots = {chapters_folder_of(exercise)};
  if (exercise.is_outside()) roots.push_back(exercise.borrowed_folders.back());
  std::error_code absent;
  for (const fs::path& root : roots) {
    for (const fs::path& file : fs::directory_iterator(root, absent)) {
      if (file.extension() == ".hpp") sources.push_back(file);
    }
  }
  std::set<fs::path> headers;
  for (const fs::path& source : sources) {
    for (const fs::path& file : with_included_files(source, include_folders(exercise))) {
      const auto has_it = [&](const fs::path& root) { return !name_below(root, file).empty(); };
      if (std::ranges::any_of(roots, has_it)) headers.insert(file);
    }
  }
  headers.erase(exercise.starter);
  headers.erase(exercise.solution);
  return headers;
}

}  // namespace

fs::path chapters_folder_of(const Exercise& exercise) {
  return exercise.task.parent_path().parent_path().parent_path();
}

std::vector<fs::path> include_folders(const Exercise& exercise) {
  const fs::path chapter = exercise.task.parent_path().parent_path();
  std::vector<fs::path> folders = {chapter, chapter.parent_path()};
  folders.insert(folders.end(), exercise.borrowed_folders.begin(), exercise.borrowed_folders.end());
  return folders;
}

std::set<fs::path> headers_for_answers(const Exercise& exercise) {
  const fs::path chapters = chapters_folder_of(exercise);
  std::set<fs::path> headers = own_headers(exercise);
  for (const auto& [name, print] : read_header_list(chapters)) {
    if (!is_task(name) && fs::exists(chapters / name)) headers.insert(chapters / name);
  }
  return headers;
}

HeaderList read_header_list(const fs::path& chapters) {
  HeaderList list;
  for (const std::string& line : split_lines(read_file(chapters / header_list_name).value_or(""))) {
    const std::size_t space = line.find(' ');
    if (space == std::string::npos || line.starts_with('#')) continue;
    list[line.substr(space + 1)] = line.substr(0, space);
  }
  return list;
}

std::string header_list_text(const HeaderList& list) {
  std::string text = "# The headers that answers are graded with. This file is generated.\n";
  for (const auto& [name, print] : list) text += print + ' ' + name + '\n';
  return text;
}

void add_to_header_list(HeaderList& list, const Exercise& exercise) {
  for (const fs::path& header : own_headers(exercise)) {
    list[name_in_course(header, exercise)] = fingerprint(read_needed_file(header));
  }
}

bool is_in_header_list(const HeaderList& list, const Exercise& exercise) {
  return list.contains(name_in_course(exercise.task, exercise));
}

std::optional<ChangedHeader> changed_header(const Exercise& exercise, const fs::path& answer) {
  const HeaderList list = read_header_list(chapters_folder_of(exercise));
  for (const fs::path& source : {exercise.task, answer}) {
    for (const fs::path& file : with_included_files(source, include_folders(exercise))) {
      if (file == answer) continue;
      const std::string name = name_in_course(file, exercise);
      // A copy beside the answer stands in for the course's header of that name.
      const auto listed =
          !name.empty() ? list.find(name) : std::ranges::find_if(list, [&](const auto& entry) {
            return !is_task(file) && fs::path(entry.first).filename() == file.filename();
          });
      if (listed == list.end()) {
        // A copy with no solutions is for work that is handed in, and an answer is one file.
        const bool is_refused =
            !name.empty() || (source == answer && !fs::exists(exercise.solution));
        if (is_refused && is_in_header_list(list, exercise)) return ChangedHeader{file, true};
      } else if (listed->second != fingerprint(read_needed_file(file))) {
        return ChangedHeader{file, false};
      }
    }
  }
  return std::nullopt;
}

}  // namespace support
