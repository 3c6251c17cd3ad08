/// @file
/// The ways in which a download says whose files are whose. To add one, write a file like
/// layout_moodle.cpp and give it a line in `layouts`.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "intake/bundle.hpp"
#include "model/submission.hpp"

namespace instructor::intake {

/// One entry of the download, as a piece of a submission.
struct Part {
  TopEntry entry;
  std::string origin{};       ///< What the student called it; "" for the folder of a submission.
  std::uint64_t upload = 0;   ///< Greater for a later upload, where the LMS tells.
  std::string problem{};      ///< If it only stands for work that is elsewhere; see `Item`.
  std::uint64_t attempt = 0;  ///< Greater for a later attempt, where a download holds them all.
};

/// Claims with the same key and `identity` are one student's.
struct Claim {
  Student student{};
  std::vector<Part> parts{};
  std::vector<std::string> notes{};
  std::string identity{};
};

struct Roster {
  bool is_recognised = false;  ///< Whether the download is in this layout, to judge by its names.
  std::vector<Claim> claims{};
  std::vector<std::string> notes{};
  std::vector<std::string> own_files{};  ///< Stored names of what the LMS itself put there.
};

/// The level of a download at which students are told apart.
struct Top {
  std::vector<TopEntry> entries;
  std::function<Fetched(const std::set<std::string>& stored)> fetch;  ///< See `Bundle`.
};

/// Whether an entry could be somebody's work: a folder, an archive or a `.cu` file.
bool may_hold_work(const TopEntry& entry);

/// Whether the claims are for no fewer entries than the work that they leave unclaimed.
bool claims_most(const std::vector<Claim>& claims, const Top& top);

/// The claim of a student who is known only by an entry's name.
Claim claim_by_name(const TopEntry& entry);

Roster gradescope_roster(const Top& top);
Roster moodle_roster(const Top& top);
Roster brightspace_roster(const Top& top);
Roster blackboard_roster(const Top& top);
Roster canvas_roster(const Top& top);
Roster folders_roster(const Top& top);

struct Layout {
  std::string_view name;
  Roster (*roster)(const Top&);
};

/// In the order in which they are tried. Nearly anything passes for the last.
constexpr std::array layouts{
    Layout{"gradescope", gradescope_roster},   Layout{"moodle", moodle_roster},
    Layout{"brightspace", brightspace_roster}, Layout{"blackboard", blackboard_roster},
    Layout{"canvas", canvas_roster},           Layout{"folders", folders_roster},
};

}  // namespace instructor::intake
