#include "report/earlier_reports.hpp"

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

Mark mark_in_sheet(const nlohmann::json& entry) {
  Mark mark;
  mark.status = entry.at("status");
  if (!entry.at("points").is_null()) mark.points = entry.at("points").get<double>();
  mark.reason = entry.at("reason");
  mark.origin = entry.at("file");
  mark.note = entry.at("note");
  mark.cases_passed = entry.at("cases_passed");
  mark.cases = entry.at("cases");
  if (const auto first = entry.find("mistake"); first != entry.end()) {
    mark.mistake = {first->at("kind"), first->at("title"), first->at("pattern"), first->at("line")};
  }
  return mark;
}

/// Empty if `start` is not there.
std::string_view between(std::string_view text, const std::string& start, std::string_view end) {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find(end));
}

}  // namespace

std::optional<EarlierMarks> read_earlier_marks(const std::filesystem::path& folder) try {
  const auto sheet = nlohmann::json::parse(support::read_file(folder / "grades.json").value_or(""));
  if (sheet.at("format") != 1) return std::nullopt;
  EarlierMarks earlier;
  ClassMarks& marks = earlier.marks;
  marks.title = sheet.at("title");
  marks.layout = sheet.at("layout");
  for (const auto& each : sheet.at("exercises")) {
    marks.exercises.push_back({each.at("name"), each.at("title"), each.at("points")});
  }
  for (const auto& each : sheet.at("students")) {
    StudentMarks& student = marks.students.emplace_back();
    student.student = {each.at("student"), each.at("name"), each.at("id"),
                       each.at("email"),   each.at("late"), marks.layout};
    student.notes = each.at("notes");
    for (std::size_t at = 0; at < marks.exercises.size(); ++at) {
      student.marks.push_back(mark_in_sheet(each.at("exercises").at(at)));
    }
    earlier.pages.push_back(each.at("page"));
  }
  return earlier;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

std::optional<std::string> source_on_page(std::string_view page, const std::string& exercise) {
  const std::string_view section = between(page, "<section id=\"" + exercise + "\">", "</section>");
  const std::string_view listing = between(section, "<summary>Your code", "</code></pre>");
  std::string source(between(listing, "<code>", "</code>"));
  if (source.empty() || support::contains(source, "[U+") ||
      support::contains(listing.substr(0, listing.find("</summary>")), "(the first")) {
    return std::nullopt;
  }
  for (const auto& [written, meant] : {std::pair{"<span>", ""},
                                       {"</span>", ""},
                                       {"<mark>", ""},
                                       {"</mark>", ""},
                                       {"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&#39;", "'"},
                                       {"&amp;", "&"}}) {
    source = support::replaced(source, written, meant);
  }
  return source;
}

}  // namespace instructor
