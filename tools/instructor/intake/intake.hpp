/// @file
/// Turns what an instructor downloads into each student's answers. See docs/submissions.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/submission.hpp"
#include "support/manifest.hpp"

namespace instructor {

struct IntakeRequest {
  std::vector<support::Exercise> graded{};
  /// Every exercise, so that the answer to one that is not graded is not taken for another's.
  std::vector<support::Exercise> course{};
  /// Made if need be. Each `Answer::file` is a copy in here, called EXERCISE.cu and alone in its
  /// folder. Nothing else is written. One run at a time may use it.
  std::filesystem::path staging{};
  std::string layout{};  ///< One of `layout_names()`, or "" to recognise it.
  /// The instructor's choices: `choices[student's key][exercise]` is an `Answer::origin`.
  std::map<std::string, std::map<std::string, std::string>> choices{};
  /// Folders and files that are passed over, such as the output folder.
  std::vector<std::filesystem::path> ignored{};
  /// Of the file names that are not in UTF-8, as iconv spells it; "" for that of the zip format.
  std::string name_encoding{};
};

std::vector<std::string> layout_names();

/// The `Answer::id` of a file that holds work.
std::string id_of_text(std::string_view saved);

/// Reads a class, from a folder or an archive.
/// @throws support::Error if it is no class. No fault in one student's files is an error.
Download read_download(const std::filesystem::path& path, const IntakeRequest& request);

/// Reads one student's folder or file, whose name becomes the key.
/// @throws support::Error if there is no such thing
Submission read_submission(const std::filesystem::path& path, const IntakeRequest& request);

}  // namespace instructor
