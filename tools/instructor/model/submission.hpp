/// @file
/// What a student handed in, whatever form it came in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace instructor {

/// All text is valid UTF-8, but is the student's own: escape it wherever it is shown.
struct Student {
  std::string key;    ///< Unique in the class and the same on every run: the `student` column.
  std::string name;   ///< For people. Two students may share one.
  std::string id;     ///< The LMS's number for the student, if the download has it.
  std::string email;  ///< If the download has it.
  bool is_late = false;
  std::string layout{};  ///< Of the download, which says whose number `id` is.
};

/// Ends the `note` or `doubt` of an answer wherever a choice would settle it.
constexpr std::string_view how_to_choose =
    "The instructor can name the file to grade under `choices` in the course file.";

/// When work was handed in, as an LMS's file names tell it.
struct Sending {
  std::string layout;       ///< Numbers of different layouts do not compare.
  std::uint64_t order = 0;  ///< Greater for later work; 0 if it is not known.

  bool is_before(const Sending& other) const {
    return layout == other.layout && order != 0 && order < other.order;
  }
};

/// The file that a student handed in for one exercise.
struct Answer {
  enum class State : std::uint8_t {
    found,
    missing,    ///< A zero.
    undecided,  ///< The instructor must act: an archive was refused, or two files could be meant.
  };
  State state = State::missing;
  std::filesystem::path file;  ///< A regular file with its bytes as they were saved, if found.
  std::string origin;          ///< Its name within the submission, if found.
  std::string note;            ///< Why there is none, or why this file and not another.
  /// Why the file may not be the student's real answer. If so, it is flagged unless it passes.
  std::string doubt{};
  /// Tells this work from any other, however it was saved. Empty if there is no work: no file, an
  /// empty one or the untouched starter.
  std::string id{};
  Sending sent{};

  bool holds_work() const { return !id.empty(); }
};

struct Submission {
  Student student;
  std::map<std::string, Answer> answers;  ///< By name, for every exercise that is graded.
  std::vector<std::string> notes;         ///< About the submission as a whole.
  std::string unread_documents{};         ///< The quoted names of its PDF and Word files.
  /// Work on exercises that are not graded now, in case they are later.
  std::map<std::string, Answer> other_answers{};
  std::vector<std::string> entries{};  ///< The download's files and folders, as they would be keys.
};

struct Download {
  std::string layout;                   ///< One of `layout_names()`.
  std::vector<Submission> submissions;  ///< In the order of their keys.
  std::vector<std::string> notes;       ///< For the instructor: files that are nobody's, say.
};

}  // namespace instructor
