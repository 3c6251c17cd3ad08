/// @file
/// The class that an output folder remembers, so that a late batch adds to it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/marks.hpp"

namespace instructor {

/// Work that arrived, and the path of the download that it came in.
struct Arrival {
  std::string download;
  std::string id;  ///< See `Answer`.

  bool operator==(const Arrival&) const = default;
};

/// An override, and the work that it was given for.
struct Judgement {
  double points = 0;
  std::string reason;
  std::optional<std::string> id;  ///< Nothing if it came together with a new file, so is unclear.

  bool operator==(const Judgement&) const = default;
};

/// A mark whose file is not at hand, so that it cannot be reached again.
struct StandingMark {
  Mark mark;
  double out_of = 0;
};

struct KeptAnswer {
  Answer answer{};
  std::vector<Arrival> arrivals{};  ///< The last is `answer`, if that holds work.
  std::optional<Judgement> judgement{};
  std::optional<StandingMark> standing{};
  /// What the instructor was last shown. It is not stored, and is empty for a new student.
  std::optional<std::string> id_before{};
  /// It was read from a class file, which a shard's may be older than ours, and not from a
  /// download.
  bool was_stored = false;

  /// Ties an override to this work, unless one of as many points is tied already.
  void note_override(double points, const std::string& reason);
};

struct Member {
  Student student{};
  std::map<std::string, KeptAnswer> answers{};  ///< By exercise, whether it is graded or not.
  std::vector<std::string> notes{};             ///< See `Submission`.
  std::string unread_documents{};
  bool has_all_work = true;            ///< If not, only the exercises that were graded are known.
  std::vector<std::string> entries{};  ///< See `Submission`. They are not stored.
};

/// What decided which exercises are graded.
enum class ChosenBy : std::uint8_t { unknown, flag, course_file, work };

struct KeptClass {
  std::map<std::string, Member> members{};  ///< By their keys.
  std::string layout{};                     ///< Of the first download.
  std::vector<std::string> notes{};         ///< Of the last.
  std::vector<std::string> exercises{};     ///< Those that were graded.
  ChosenBy chosen_by = ChosenBy::unknown;
  /// Empty for none; nothing if there was one, but its path is not known.
  std::optional<std::string> course_file = "";
  std::vector<std::string> removed{};  ///< By the run that wrote this, for `merge` to do likewise.
};

/// @param path names the download, so that grading it again is not taken for new work
KeptClass class_in(const Download& download, const std::string& path);

/// Adds the batch's students and their new work. Nobody leaves, and no work gives way to none or to
/// work that it had replaced.
/// @return what the instructor should know of that, a line each
std::vector<std::string> add_batch(KeptClass& kept, KeptClass batch);

}  // namespace instructor
