// Blackboard: one flat folder of files. "ASSIGNMENT_USER_attempt_2026-10-01-21-05-11" starts the
// name of each, before "_FILE", and with ".txt" it is the receipt for that attempt. The word
// "attempt" is in the instructor's language. A receipt starts with "Name: Full Name (USER)".
#include <algorithm>
#include <map>

#include "intake/layout.hpp"
#include "intake/student_folder.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace instructor::intake {
namespace {

struct BlackboardFile {
  Part part;
  std::string owner;  ///< "ASSIGNMENT_USER", either of which may have underscores of its own.
  bool is_receipt = false;
};

std::optional<BlackboardFile> blackboard_file(const TopEntry& entry) {
  static const support::Pattern stamp(R"(_[^_0-9]+_([0-9]{4}(-[0-9]{2}){5})(\.txt$|_))");
  const std::vector<std::string> parts = stamp.match(entry.name);
  if (parts.empty()) return std::nullopt;
  const std::size_t at = entry.name.find(parts[0]);
  const std::string owner = entry.name.substr(0, at);
  if (!support::contains(owner, "_")) return std::nullopt;
  const bool is_receipt = parts[3] != "_";
  std::string time = parts[1];
  std::erase(time, '-');
  return BlackboardFile{
      {.entry = entry,
       .origin = is_receipt ? "receipt.txt" : entry.name.substr(at + parts[0].size()),
       .attempt = std::stoull(time)},
      owner,
      is_receipt};
}

/// What all owners start with, up to an underscore, for when no receipt gives the assignment.
std::string common_start(const std::vector<BlackboardFile>& files) {
  std::string start = files.front().owner;
  for (const BlackboardFile& file : files) {
    start.erase(std::ranges::mismatch(start, file.owner).in1, start.end());
  }
  return start.substr(0, start.rfind('_') + 1);
}

}  // namespace

Roster blackboard_roster(const Top& top) {
  static const support::Pattern name_line(R"(^[^:]+: *(.*[^ ]) +\(([^()]+)\) *$)");
  std::vector<BlackboardFile> files;
  std::set<std::string> receipts;
  for (const TopEntry& entry : top.entries) {
    const std::optional<BlackboardFile> file = blackboard_file(entry);
    if (!file) continue;
    files.push_back(*file);
    if (file->is_receipt) receipts.insert(entry.stored);
  }
  if (files.empty()) return {};

  const Fetched fetched = top.fetch(receipts);
  std::string assignment = common_start(files);
  std::map<std::string, Student> students;
  for (BlackboardFile& file : files) {
    const auto receipt = fetched.find(file.part.entry.stored);
    if (receipt == fetched.end()) continue;
    const std::string text = support::source_as_utf8(read_source(receipt->second).bytes);
    const auto parts = name_line.match(NameDecoder("")(text.substr(0, text.find('\n'))));
    if (!parts.empty() && file.owner.ends_with('_' + parts[2])) {
      students[file.owner] = {parts[2], parts[1], parts[2], ""};
      assignment = file.owner.substr(0, file.owner.size() - parts[2].size());
    }
    if (support::contains(text, "__global__") || support::contains(text, "://")) {
      file.part.problem = "has code or a web address in its text, which is not graded";
    }
  }

  Roster roster;
  for (const BlackboardFile& file : files) {
    const std::string user =
        file.owner.substr(file.owner.starts_with(assignment) ? assignment.size() : 0);
    const Student& student =
        students.try_emplace(file.owner, Student{user, user, user, ""}).first->second;
    roster.claims.push_back({student, {file.part}});
  }
  roster.is_recognised = claims_most(roster.claims, top);
  return roster;
}

}  // namespace instructor::intake
