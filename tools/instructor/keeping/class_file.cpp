#include "keeping/class_file.hpp"

#include <fmt/format.h>

#include <fstream>

#include "keeping/marks_json.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"
#include "support/json_text.hpp"
#include "system/files.hpp"

// A line of JSON for the class, and then one for each student. That is followed by the bytes of the
// student's files, whose sizes and digests it gives.

namespace instructor {

NLOHMANN_JSON_SERIALIZE_ENUM(Answer::State, {{Answer::State::undecided, "undecided"},
                                             {Answer::State::found, "found"},
                                             {Answer::State::missing, "missing"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ChosenBy, {{ChosenBy::unknown, "unknown"},
                                        {ChosenBy::flag, "flag"},
                                        {ChosenBy::course_file, "course"},
                                        {ChosenBy::work, "work"}})

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int class_format = 1;

json json_or_null(const std::optional<std::string>& text) { return text ? json(*text) : json(); }

std::optional<std::string> text_or_nothing(const json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<std::string>());
}

/// Appends the answer's file to `bytes`.
json stored_answer(const KeptAnswer& kept, std::string& bytes) {
  const Answer& answer = kept.answer;
  json stored = {{"state", answer.state}, {"origin", answer.origin}, {"note", answer.note},
                 {"doubt", answer.doubt}, {"id", answer.id},         {"arrivals", json::array()}};
  stored["sent"] = {{"layout", answer.sent.layout}, {"order", answer.sent.order}};
  for (const Arrival& each : kept.arrivals) {
    stored["arrivals"].push_back({{"download", each.download}, {"id", each.id}});
  }
  if (kept.judgement) {
    stored["override"] = {{"points", kept.judgement->points},
                          {"reason", kept.judgement->reason},
                          {"id", json_or_null(kept.judgement->id)}};
  }
  if (kept.standing) {
    stored["standing"] = {{"mark", stored_mark(kept.standing->mark)},
                          {"out_of", kept.standing->out_of}};
  }
  if (!answer.file.empty()) {
    const std::string saved = support::read_needed_file(answer.file);
    stored["file"] = {{"size", saved.size()}, {"digest", cli::digest(saved)}};
    bytes += saved;
  }
  return stored;
}

KeptAnswer restored_answer(const json& stored) {
  KeptAnswer kept{.answer = {.state = stored.at("state"),
                             .file = {},
                             .origin = stored.at("origin"),
                             .note = stored.at("note"),
                             .doubt = stored.at("doubt"),
                             .id = stored.at("id")}};
  kept.answer.sent = {stored.at("sent").at("layout"), stored.at("sent").at("order")};
  kept.was_stored = true;
  for (const json& each : stored.at("arrivals")) {
    kept.arrivals.push_back({each.at("download"), each.at("id")});
  }
  if (const auto given = stored.find("override"); given != stored.end()) {
    kept.judgement = {given->at("points"), given->at("reason"), text_or_nothing(given->at("id"))};
  }
  if (const auto standing = stored.find("standing"); standing != stored.end()) {
    kept.standing = {restored_mark(standing->at("mark")), standing->at("out_of")};
  }
  return kept;
}

json next_class_line(std::istream& stream) {
  std::string line;
  std::getline(stream, line);
  return json::parse(line);
}

support::Error damaged_class(const fs::path& file) {
  return support::Error(fmt::format(
      "{} is damaged or cut short, so nothing was changed. Copy it again, or remove it to have the "
      "class read from the marks beside it.",
      support::shown_path(file)));
}

}  // namespace

void write_class_file(const fs::path& file, const KeptClass& kept) {
  std::ofstream stream(file, std::ios::binary);
  stream << support::json_line({{"format", class_format},
                                {"students", kept.members.size()},
                                {"layout", kept.layout},
                                {"notes", kept.notes},
                                {"exercises", kept.exercises},
                                {"chosen_by", kept.chosen_by},
                                {"course_file", json_or_null(kept.course_file)},
                                {"removed", kept.removed}})
         << '\n';
  for (const auto& [key, member] : kept.members) {
    support::stop_if_interrupted();
    json line = stored_student(member.student);
    line["notes"] = member.notes;
    line["unread_documents"] = member.unread_documents;
    line["has_all_work"] = member.has_all_work;
    line["answers"] = json::object();
    std::string bytes;
    for (const auto& [exercise, answer] : member.answers) {
      line["answers"][exercise] = stored_answer(answer, bytes);
    }
    stream << support::json_line(line) << '\n' << bytes;
  }
  stream.close();
  if (!stream) throw support::cannot_write(file);
}

KeptClass read_class_file(const fs::path& file, const fs::path& staging) try {
  std::ifstream stream(file, std::ios::binary);
  const json header = next_class_line(stream);
  if (header.at("format") != class_format) {
    throw support::Error(support::shown_path(file) +
                         " is from a later version. Update the workbook.");
  }
  KeptClass kept{.layout = header.at("layout"),
                 .notes = header.at("notes"),
                 .exercises = header.at("exercises"),
                 .chosen_by = header.at("chosen_by"),
                 .course_file = text_or_nothing(header.at("course_file")),
                 .removed = header.at("removed")};
  fs::create_directories(staging);
  std::size_t files = 0;
  for (std::size_t left = header.at("students"); left > 0; --left) {
    support::stop_if_interrupted();
    const json line = next_class_line(stream);
    Member member{restored_student(line, kept.layout),
                  {},
                  line.at("notes"),
                  line.at("unread_documents"),
                  line.at("has_all_work")};
    for (const auto& [exercise, stored] : line.at("answers").items()) {
      KeptAnswer& answer = member.answers[exercise] = restored_answer(stored);
      if (!stored.contains("file")) continue;
      const std::size_t size = stored.at("file").at("size");
      std::string saved(std::min<std::size_t>(size, fs::file_size(file)), '\0');
      stream.read(saved.data(), std::ssize(saved));
      if (!stream || stored.at("file").at("digest") != cli::digest(saved))
        throw damaged_class(file);
      answer.answer.file = staging / std::to_string(files++);
      support::write_file(answer.answer.file, saved);
    }
    const std::string key = member.student.key;
    kept.members[key] = std::move(member);
  }
  return kept;
} catch (const json::exception&) {
  throw damaged_class(file);
}

}  // namespace instructor
