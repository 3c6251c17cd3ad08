// Gradescope: a folder "submission_ID" for each student or group, and a YAML file that says who
// submitted each. Its keys are Ruby symbols, such as ":name".
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "intake/layout.hpp"
#include "support/text.hpp"

namespace instructor::intake {
namespace {

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

/// Each submission's YAML, less every field but its submitters. The rest is the autograder's
/// output for every attempt: it can be huge, and is not always well-formed.
std::vector<std::string> submitter_records(const fs::path& file) {
  std::vector<std::string> records;
  std::ifstream in(file, std::ios::binary);
  std::size_t field_indent = 0;
  bool is_kept = false;
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    const std::size_t indent = line.find_first_not_of(" \r");
    if (indent == std::string::npos || line[indent] == '#') continue;
    if (indent == 0) {
      if (!support::contains(line, ":")) continue;  // "---", "..." or the end of a quotation.
      records.push_back(line + '\n');
      field_indent = 0;
    } else if (!records.empty()) {
      if (field_indent == 0) field_indent = indent;
      if (indent <= field_indent && line[indent] != '-') {
        is_kept = line.find("submitters") <= indent + 2;
      }
      if (is_kept) records.back() += line + '\n';
    }
  }
  return records;
}

YAML::Node symbol_field(const YAML::Node& map, const std::string& name) {
  return map[':' + name] ? map[':' + name] : map[name];
}

std::string symbol_text(const YAML::Node& map, const std::string& name) {
  const YAML::Node field = symbol_field(map, name);
  if (!field || !field.IsScalar()) return "";
  std::string text = field.Scalar();
  if (field.Tag().ends_with("binary")) {
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
    text.assign(bytes.begin(), bytes.end());
  }
  return NameDecoder("")(support::trimmed(text));
}

/// By the name of their folder. A record that cannot be read is left out.
std::map<std::string, std::vector<Student>> read_submitters(const fs::path& file) {
  std::map<std::string, std::vector<Student>> submitters;
  for (const std::string& record : submitter_records(file)) {
    try {
      for (const auto& submission : YAML::Load(record)) {
        const std::string folder = NameDecoder("")(submission.first.as<std::string>());
        for (const YAML::Node& person : symbol_field(submission.second, "submitters")) {
          Student student{"", symbol_text(person, "name"), symbol_text(person, "sid"),
                          symbol_text(person, "email")};
          const std::string mark = student.id.empty() ? student.email : student.id;
          student.key = student.name + (student.name.empty() || mark.empty() ? "" : "_") + mark;
          if (student.name.empty()) student.name = student.key;
          if (!student.key.empty()) submitters[folder].push_back(student);
        }
      }
    } catch (const YAML::Exception&) {
      continue;  // Its folder is then graded under its own name, with a note.
    }
  }
  return submitters;
}

bool is_submission_folder(const TopEntry& entry) {
  constexpr std::string_view start = "submission_";
  return entry.is_folder && entry.name.starts_with(start) &&
         is_number(entry.name.substr(start.size()));
}

}  // namespace

Roster gradescope_roster(const Top& top) {
  Roster roster;
  std::map<std::string, std::vector<Student>> submitters;
  const auto metadata = std::ranges::find(top.entries, gradescope_metadata, &TopEntry::name);
  const bool has_metadata = metadata != top.entries.end();
  if (has_metadata) {
    roster.own_files = {metadata->stored};
    for (const auto& [name, file] : top.fetch({metadata->stored}))
      submitters = read_submitters(file);
  }
  for (const auto& [folder, group] : submitters) {
    const auto entry = std::ranges::find(top.entries, folder, &TopEntry::name);
    const Part part = entry != top.entries.end()
                          ? Part{*entry, entry->is_folder ? "" : folder}
                          : Part{{}, folder, 0, "is in the metadata, but not in the download"};
    std::vector<std::string> names;
    for (const Student& student : group) names.push_back(student.name);
    for (const Student& student : group) {
      Claim claim{student, {part}, {}, folder + '/' + student.email};
      if (group.size() > 1) claim.notes = {"Handed in by the group " + quoted_names(names) + "."};
      roster.claims.push_back(claim);
    }
  }
  std::vector<std::string> nameless;
  for (const TopEntry& entry : top.entries) {
    if (!is_submission_folder(entry) || submitters.contains(entry.name)) continue;
    roster.claims.push_back(claim_by_name(entry));
    nameless.push_back(entry.name);
  }
  if (!nameless.empty()) {
    roster.notes.push_back(
        "Graded under the folder's name, because no submitter could be read in " +
        quoted_name(gradescope_metadata) + ": " + quoted_names(nameless) + ".");
  }
  roster.is_recognised = has_metadata ? !roster.claims.empty() : claims_most(roster.claims, top);
  return roster;
}

}  // namespace instructor::intake
