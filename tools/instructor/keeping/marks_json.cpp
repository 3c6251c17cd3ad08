#include "keeping/marks_json.hpp"

namespace instructor {

using nlohmann::json;

json stored_mistake(const std::optional<Mistake>& mistake) {
  json findings = json::array();
  if (mistake) {
    findings.push_back({{"kind", mistake->kind},
                        {"title", mistake->title},
                        {"line", mistake->line},
                        {"pattern", {{"name", mistake->pattern}}}});
  }
  return findings;
}

std::optional<Mistake> restored_mistake(const json& findings) {
  if (findings.empty()) return std::nullopt;
  const json& first = findings.at(0);
  return Mistake{.kind = first.at("kind"),
                 .title = first.at("title"),
                 .pattern = first.contains("pattern") ? first.at("pattern").at("name") : json(""),
                 .line = first.at("line")};
}

json stored_student(const Student& student) {
  return {{"key", student.key},     {"name", student.name},    {"id", student.id},
          {"email", student.email}, {"late", student.is_late}, {"layout", student.layout}};
}

Student restored_student(const json& stored, const std::string& layout) {
  return {.key = stored.at("key"),
          .name = stored.at("name"),
          .id = stored.at("id"),
          .email = stored.at("email"),
          .is_late = stored.at("late"),
          .layout = stored.value("layout", layout)};
}

json stored_mark(const Mark& mark) {
  return {{"status", mark.status},   {"points", mark.points ? json(*mark.points) : json()},
          {"reason", mark.reason},   {"origin", mark.origin},
          {"note", mark.note},       {"cases_passed", mark.cases_passed},
          {"cases", mark.cases},     {"given", mark.given},
          {"file_id", mark.file_id}, {"findings", stored_mistake(mark.mistake)}};
}

Mark restored_mark(const json& stored) {
  Mark mark;
  mark.status = stored.at("status");
  if (!stored.at("points").is_null()) mark.points = stored.at("points").get<double>();
  mark.reason = stored.at("reason");
  mark.origin = stored.at("origin");
  mark.note = stored.at("note");
  mark.cases_passed = stored.at("cases_passed");
  mark.cases = stored.at("cases");
  mark.given = stored.at("given");
  mark.file_id = stored.value("file_id", "");
  mark.mistake = restored_mistake(stored.at("findings"));
  return mark;
}

json stored_marks(const StudentMarks& marks) {
  json stored = stored_student(marks.student);
  stored["notes"] = marks.notes;
  stored["marks"] = json::array();
  for (const Mark& mark : marks.marks) stored["marks"].push_back(stored_mark(mark));
  return stored;
}

StudentMarks restored_marks(const json& stored, const std::string& layout) {
  StudentMarks marks{restored_student(stored, layout), stored.at("notes"), {}};
  for (const json& entry : stored.at("marks")) marks.marks.push_back(restored_mark(entry));
  return marks;
}

}  // namespace instructor
