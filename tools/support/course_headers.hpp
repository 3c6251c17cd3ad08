/// @file
/// The headers that the course gives to answers. A class is graded with the instructor's, so an
/// answer must not pass `check` with the help of a change to them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/manifest.hpp"

namespace support {

fs::path chapters_folder_of(const Exercise& exercise);

/// Where an answer's includes are looked for: its chapter, `chapters/`, and any that it borrows.
std::vector<fs::path> include_folders(const Exercise& exercise);

/// The task, and all else below `chapters/` that an answer may include.
std::set<fs::path> headers_for_answers(const Exercise& exercise);

/// The fingerprints of such headers as they were handed out, by their paths below `chapters/`.
using HeaderList = std::map<std::string, std::string>;

/// In `chapters/`.
constexpr const char* header_list_name = "headers.txt";

/// Empty if the course has none.
HeaderList read_header_list(const fs::path& chapters);
std::string header_list_text(const HeaderList& list);
/// Adds the exercise's headers as they are now.
void add_to_header_list(HeaderList& list, const Exercise& exercise);
bool is_in_header_list(const HeaderList& list, const Exercise& exercise);

struct ChangedHeader {
  fs::path file;
  bool is_added = false;  ///< It is the student's own.
};

/// The first header that the answer is compiled with here, and would not be by the instructor.
std::optional<ChangedHeader> changed_header(const Exercise& exercise, const fs::path& answer);

}  // namespace support
