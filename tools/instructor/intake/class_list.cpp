#include "intake/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "intake/naming.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace instructor::intake {
namespace {

constexpr std::size_t most_wrappers = 3;
constexpr std::string_view plain_layout = layouts.back().name;

/// One level of the download, read as a class.
struct Reading {
  Level level;
  Top top;
  std::vector<std::string> notes{};
  std::string layout{};
  Roster roster{};

  bool is_lms() const { return roster.is_recognised && layout != plain_layout; }
};

Reading read_level(Bundle& bundle, const Level& level, const std::string& forced_layout) {
  Listing listing = bundle.list(level);
  Reading reading{level, {}, std::move(listing.notes)};
  std::vector<std::string> hidden;
  for (const TopEntry& entry : listing.entries) {
    if (!is_litter(entry.name)) {
      reading.top.entries.push_back(entry);
    } else if (entry.is_folder && entry.name.starts_with('.') && entry.name != ".git") {
      hidden.push_back(entry.name);
    }
  }
  if (!hidden.empty()) {
    reading.notes.push_back("Hidden folders are not students: " + quoted_names(hidden) + ".");
  }
  reading.top.fetch = [&bundle, level](const std::set<std::string>& stored) {
    return bundle.fetch(level, stored);
  };
  for (const Layout& layout : layouts) {
    if (!forced_layout.empty() && layout.name != forced_layout) continue;
    reading.layout = layout.name;
    reading.roster = layout.roster(reading.top);
    if (reading.roster.is_recognised) break;
  }
  return reading;
}

/// What speaks for a level being one student's files, and what for its being a class.
struct Evidence {
  std::size_t answers = 0;
  std::size_t students = 0;
  bool is_clone = false;

  bool is_one_student() const { return is_clone || answers > students; }
};

Evidence evidence_of(const Top& top, const std::vector<support::Exercise>& course) {
  Evidence evidence;
  std::set<std::string> names;
  for (const TopEntry& entry : top.entries) {
    names.insert(entry.name);
    if (!may_hold_work(entry)) continue;
    const bool is_answer = entry.is_folder ? is_course_folder(entry.name, course)
                                           : file_name(entry.name).type == FileType::cuda;
    ++(is_answer ? evidence.answers : evidence.students);
  }
  evidence.is_clone =
      names.contains("starter") && (names.contains("chapters") || names.contains("workbook") ||
                                    names.contains("CMakeLists.txt"));
  return evidence;
}

/// Goes down through folders that hold nothing but one more, as long as that leads to a class.
/// Otherwise the one folder is the one student.
Reading unwrapped(Bundle& bundle, const std::string& archive_stem, const IntakeRequest& request) {
  Reading best = read_level(bundle, {}, request.layout);
  if (request.layout == plain_layout && archive_stem.empty()) return best;
  for (Reading outer = best; !outer.is_lms() && outer.level.size() < most_wrappers;) {
    const std::vector<TopEntry>& entries = outer.top.entries;
    const auto only = std::ranges::find_if(entries, may_hold_work);
    if (std::ranges::count_if(entries, may_hold_work) != 1 || !only->is_folder) break;
    Level level = outer.level;
    level.push_back(only->stored);
    Reading inner = read_level(bundle, level, request.layout);
    inner.notes.insert(inner.notes.begin(), outer.notes.begin(), outer.notes.end());
    const Evidence evidence = evidence_of(inner.top, request.course);
    const std::size_t fewest = level.size() == 1 && only->name == archive_stem ? 1 : 2;
    const bool is_class =
        !evidence.is_clone && evidence.students >= fewest && evidence.students > evidence.answers;
    if (is_class && !inner.is_lms() && archive_stem.empty()) {
      inner.notes.push_back(fmt::format(
          "The students were looked for in {}, the only folder. If that is itself a student, use "
          "`--layout folders`.",
          quoted_name(only->name)));
    }
    if (inner.is_lms() || is_class) best = inner;
    if (evidence.is_clone || evidence.students > 1) break;
    outer = std::move(inner);
  }
  return best;
}

void check_is_class(const Reading& reading, const fs::path& path, const IntakeRequest& request) {
  const std::string shown = support::shown_path(path);
  if (reading.top.entries.empty()) {
    throw support::Error(fmt::format(
        "{} holds no submissions.{} Name the folder or the zip that has the students' work.", shown,
        reading.notes.empty() ? "" : " " + reading.notes[0]));
  }
  const std::string example = quoted_name(reading.top.entries[0].name);
  if (!request.layout.empty() && reading.roster.claims.empty()) {
    throw support::Error(fmt::format(
        "nothing in {} is named as in the layout `{}`; it holds {}, for one. Leave out --layout "
        "to have the layout recognised.",
        shown, request.layout, example));
  }
  if (!request.layout.empty() || reading.is_lms()) return;
  if (evidence_of(reading.top, request.course).is_one_student()) {
    throw support::Error(fmt::format(
        "{} looks like one student's files, and not like a class. Put each student's files in a "
        "folder of their own and name the folder above those, or grade one file with `check "
        "EXERCISE --file F.cu`. If its folders really are students, use `--layout folders`.",
        shown));
  }
  if (reading.roster.claims.empty()) {
    throw support::Error(fmt::format(
        "there are no students in {}, only files such as {}. It should hold a folder or a zip for "
        "each student, or be the download of Canvas, Moodle, Brightspace, Blackboard or "
        "Gradescope.",
        shown, example));
  }
}

/// What the layout has no owner for is graded under its own name if it could be somebody's work.
void account_for_strays(Reading& reading, const std::vector<support::Exercise>& course) {
  std::set<std::string> claimed(reading.roster.own_files.begin(), reading.roster.own_files.end());
  for (const Claim& claim : reading.roster.claims) {
    for (const Part& part : claim.parts) claimed.insert(part.entry.stored);
  }
  for (const TopEntry& entry : reading.top.entries) {
    if (claimed.contains(entry.stored)) continue;
    if (may_hold_work(entry) && (entry.is_folder || !naming_of(entry.name, course).is_exact)) {
      reading.roster.claims.push_back(claim_by_name(entry));
      reading.notes.push_back(quoted_name(entry.name) +
                              " does not say whose it is, so it is graded under its own name.");
    } else {
      reading.notes.push_back(quoted_name(entry.name) + " is nobody's, and was not graded.");
    }
  }
}

std::vector<Claim> students_of(const std::vector<Claim>& claims) {
  std::map<std::pair<std::string, std::string>, Claim> merged;
  std::set<std::string> keys;
  for (const Claim& claim : claims) {
    keys.insert(claim.student.key);
    const auto [found, is_new] = merged.try_emplace({claim.student.key, claim.identity}, claim);
    if (is_new) continue;
    Claim& whole = found->second;
    whole.student.is_late |= claim.student.is_late;
    whole.parts.insert(whole.parts.end(), claim.parts.begin(), claim.parts.end());
  }
  std::vector<Claim> students;
  std::set<std::string> given;
  for (auto& [identity, claim] : merged) {
    std::string& key = claim.student.key;
    if (!given.insert(key).second) {
      for (int number = 2; !keys.insert(key).second; ++number) {
        key = fmt::format("{} ({})", identity.first, number);
      }
    }
    students.push_back(std::move(claim));
  }
  std::ranges::sort(students, {}, [](const Claim& claim) { return claim.student.key; });
  return students;
}

void note_odd_names(ClassList& list, const IntakeRequest& request) {
  std::map<std::string, std::vector<std::string>> spellings;
  std::vector<std::string> guessed;
  for (const Claim& claim : list.students) {
    spellings[support::lower_case(claim.student.key)].push_back(claim.student.key);
    if (!claim.parts.front().entry.was_utf8) guessed.push_back(claim.student.key);
  }
  for (const auto& [lower, keys] : spellings) {
    if (keys.size() == 1) continue;
    list.notes.push_back(quoted_names(keys) + " differ only in case, and are graded separately.");
  }
  if (!guessed.empty() && request.name_encoding.empty()) {
    list.notes.push_back(fmt::format(
        "Some names are not in UTF-8, and were read as {}: {}. If they look wrong, give their "
        "encoding with --name-encoding, such as GBK, CP866 or CP1251.",
        default_name_encoding, quoted_names(guessed)));
  }
}

}  // namespace

ClassList find_class(Bundle& bundle, const fs::path& path, const IntakeRequest& request) {
  const std::string stem = fs::is_directory(path) ? "" : file_name(path.string()).stem;
  Reading reading = unwrapped(bundle, stem, request);
  check_is_class(reading, path, request);
  account_for_strays(reading, request.course);
  ClassList list{reading.level, reading.layout, students_of(reading.roster.claims), reading.notes};
  list.notes.insert(list.notes.end(), reading.roster.notes.begin(), reading.roster.notes.end());
  note_odd_names(list, request);
  return list;
}

bool is_lms_download(Bundle& bundle, const IntakeRequest& request) {
  return unwrapped(bundle, "", request).is_lms();
}

}  // namespace instructor::intake
