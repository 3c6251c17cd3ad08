#include "grading/publish.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "support/json_text.hpp"
#include "system/files.hpp"

namespace instructor {
namespace {

constexpr int ledger_format = 1;

/// For each name below the output folder, the digests of the contents that we may have left there.
using Ledger = std::map<std::string, std::set<std::string>>;

// With no ledger that we can read, every file counts as the instructor's, which loses nothing.
Ledger read_ledger(const OutFolder& out) {
  try {
    const auto stored =
        nlohmann::json::parse(support::read_file(ledger_in(out.path())).value_or(""));
    if (stored.at("format") == ledger_format) return stored.at("files");
  } catch (const nlohmann::json::exception&) {
    return {};
  }
  return {};
}

void write_ledger(const OutFolder& out, const Ledger& ledger) {
  out.put(ledger_in(out.path()),
          support::json_line({{"format", ledger_format}, {"files", ledger}}));
}

/// "" for what is not a plain file that can be read.
std::string digest_of_plain_file(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(fs::symlink_status(file, absent))) return "";
  const auto content = support::read_file(file);
  return content ? cli::digest(*content) : "";
}

bool is_name_taken(const fs::path& file) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(file, absent));
}

std::string back_up_report(const fs::path& file) {
  fs::path backup;
  for (int number = 1; backup.empty() || is_name_taken(backup); ++number) {
    backup = fmt::format("{}.backup-{}", file.string(), number);
  }
  fs::rename(file, backup);
  return fmt::format("{} was not as the last run left it, and is kept as {}.",
                     support::shown_path(file), backup.filename().string());
}

}  // namespace

std::set<std::string> edited_reports(const OutFolder& out) {
  std::set<std::string> edited;
  for (const auto& [name, digests] : read_ledger(out)) {
    if (!digests.contains(digest_of_plain_file(out.path() / name))) edited.insert(name);
  }
  return edited;
}

std::vector<std::string> publish_reports(const OutFolder& out, const fs::path& drafts) {
  Ledger fresh;
  for (const auto& entry : fs::recursive_directory_iterator(drafts)) {
    if (entry.is_regular_file()) {
      fresh[entry.path().lexically_relative(drafts)] = {digest_of_plain_file(entry.path())};
    }
  }
  // If we are killed half-way, the next run must know both the old files and the new for ours.
  Ledger ours = read_ledger(out);
  for (const auto& [name, digests] : fresh) ours[name].insert(*digests.begin());
  write_ledger(out, ours);

  std::vector<std::string> backups;
  for (const auto& [name, digests] : ours) {
    const fs::path file = out.path() / name;
    const std::string found = digest_of_plain_file(file);
    const bool is_ours = !found.empty() && digests.contains(found);
    if (!fresh.contains(name)) {
      if (is_ours) fs::remove(file);
    } else if (!fresh.at(name).contains(found)) {
      if (!is_ours && is_name_taken(file)) backups.push_back(back_up_report(file));
      move_into_place(drafts / name, file);
    }
  }
  write_ledger(out, fresh);
  return backups;
}

}  // namespace instructor
