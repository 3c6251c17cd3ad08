// Brightspace: "USER-ASSIGNMENT - Full Name - Oct 2, 2026 905 PM", which is a folder for each
// attempt, or else the start of each file's name, before " - FILE". The date is written as the
// instructor's own settings have it, less the colon.
#include <algorithm>
#include <ctime>
#include <map>

#include "intake/layout.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"
#include "typed/typed_text.hpp"

namespace instructor::intake {
namespace {

/// In minutes, or 0 for a language or an order of numbers that is not known.
std::uint64_t brightspace_time(const std::string& text) {
  static const support::Pattern date_and_time(
      R"(^(.*[^ ,]),? ([0-9]{1,2})[:_.h]?([0-9]{2})( ?([ap])\.? ?m\.?)?( ?\([0-9]+\))?$)");
  const std::vector<std::string> parts = date_and_time.match(folded_text(text));
  if (parts.empty()) return 0;
  std::string date = parts[1] + ' ';
  std::erase_if(date, [](char sign) { return sign == ',' || sign == '.'; });
  date = support::replaced(date, "sept ", "sep ");
  for (const char* format : {"%b %d %Y ", "%d %b %Y ", "%Y-%m-%d "}) {
    std::tm time{};
    const char* end = strptime(date.c_str(), format, &time);
    if (end == nullptr || *end != '\0') continue;
    time.tm_hour = std::stoi(parts[2]);
    if (!parts[5].empty()) time.tm_hour = time.tm_hour % 12 + (parts[5] == "p" ? 12 : 0);
    time.tm_min = std::stoi(parts[3]);
    return timegm(&time) / 60;
  }
  return 0;
}

struct BrightspaceName {
  std::string user;
  std::string name;
  std::string date;
  std::string file;
};

/// A name may have " - " in it, and so may a file's. The first piece with a year is the date.
std::optional<BrightspaceName> brightspace_name(const std::string& text) {
  static const support::Pattern numbers("^([0-9]+)-[0-9]+ - (.+)$");
  static const support::Pattern year("(^|[^0-9])20[0-9]{2}[^0-9].*[0-9]{2}");
  constexpr std::string_view dash = " - ";
  const std::vector<std::string> parts = numbers.match(text);
  if (parts.empty()) return std::nullopt;
  const std::string& rest = parts[2];
  for (std::size_t at = rest.find(dash); at != std::string::npos;) {
    const std::size_t start = at + dash.size();
    const std::size_t end = rest.find(dash, start);
    const std::string date = rest.substr(start, end - start);
    if (!year.match(date).empty()) {
      return BrightspaceName{parts[1], support::trimmed(rest.substr(0, at)), date,
                             end == std::string::npos ? "" : rest.substr(end + dash.size())};
    }
    at = end;
  }
  return std::nullopt;
}

}  // namespace

Roster brightspace_roster(const Top& top) {
  Roster roster;
  std::map<std::string, std::set<std::string>> dates;
  std::vector<std::pair<TopEntry, BrightspaceName>> named;
  for (const TopEntry& entry : top.entries) {
    if (entry.name == "index.html") roster.own_files.push_back(entry.stored);
    const std::optional<BrightspaceName> name = brightspace_name(entry.name);
    if (!name) continue;
    named.emplace_back(entry, *name);
    dates[name->user].insert(name->date);
  }
  for (const auto& [entry, name] : named) {
    Claim& claim = roster.claims.emplace_back();
    claim.student = {name.name + '_' + name.user, name.name, name.user, ""};
    Part part{.entry = entry, .origin = name.file, .attempt = brightspace_time(name.date)};
    if (part.origin.empty() && !entry.is_folder) part.origin = name.date;  // A zipped folder.
    const std::set<std::string>& all = dates.at(name.user);
    if (all.size() > 1 && !std::ranges::all_of(all, brightspace_time)) {
      // In no known order, files that differ are left to the instructor, who needs their dates.
      part.attempt = 0;
      part.origin = joined_path(name.date, part.origin);
    }
    claim.parts = {part};
  }
  roster.is_recognised = claims_most(roster.claims, top);
  return roster;
}

}  // namespace instructor::intake
