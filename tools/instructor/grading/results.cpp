#include "grading/results.hpp"

#include <fmt/format.h>

#include <utility>

#include "keeping/marks_json.hpp"
#include "support/json_text.hpp"

// The file is a line of JSON for the header, and then for each student a line of JSON and the bytes
// of the long texts, whose sizes that line gives. The last line is `end`.

namespace instructor {
namespace {

using nlohmann::json;

constexpr int results_format = 1;
constexpr const char* last_results_line = "end";

support::Error damaged_results(const std::string& name) {
  return support::Error(name + " is damaged or cut short. Copy it again, or run that shard again.");
}

std::string next_results_line(std::istream& stream) {
  std::string line;
  std::getline(stream, line);
  return line;
}

}  // namespace

ResultsWriter::ResultsWriter(fs::path file, const ResultsHeader& header)
    : file_(std::move(file)), stream_(file_, std::ios::binary) {
  json exercises = json::array();
  for (const GradedExercise& each : header.marks.exercises) {
    exercises.push_back({{"name", each.name}, {"title", each.title}, {"points", each.points}});
  }
  stream_ << support::json_line({{"format", results_format},
                                 {"shard", header.shard.number},
                                 {"shards", header.shard.count},
                                 {"facts", header.facts},
                                 {"class_size", header.class_size},
                                 {"title", header.marks.title},
                                 {"layout", header.marks.layout},
                                 {"exercises", exercises},
                                 {"notes", header.marks.notes},
                                 {"assignment", header.canvas.assignment},
                                 {"gradebook", header.canvas.gradebook.string()},
                                 {"may_lower", header.canvas.may_lower},
                                 {"may_lower_all", header.canvas.may_lower_all}})
          << '\n';
}

void ResultsWriter::add(const StudentResults& student) {
  json line = stored_marks(student.marks);
  line["remarks"] = student.remarks;
  for (const Details& each : student.details) {
    line["sizes"].push_back({each.feedback.size(), each.source.size()});
  }
  stream_ << support::json_line(line) << '\n';
  for (const Details& each : student.details) stream_ << each.feedback << each.source;
}

void ResultsWriter::finish() {
  stream_ << last_results_line << '\n';
  stream_.close();
  if (!stream_) throw support::cannot_write(file_);
}

ResultsHeader read_results_header(const fs::path& file, const std::string& name) {
  std::ifstream stream(file, std::ios::binary);
  try {
    const json line = json::parse(next_results_line(stream));
    if (line.at("format") != results_format) {
      throw support::Error(
          name + " is from another version of the workbook. Merge with that, or grade it again.");
    }
    ResultsHeader header;
    header.shard = {line.at("shard"), line.at("shards")};
    header.facts = line.at("facts");
    header.class_size = line.at("class_size");
    header.marks.title = line.at("title");
    header.marks.layout = line.at("layout");
    header.marks.notes = line.at("notes");
    for (const json& each : line.at("exercises")) {
      header.marks.exercises.push_back({each.at("name"), each.at("title"), each.at("points")});
    }
    header.canvas = {line.at("assignment"), line.at("gradebook").get<std::string>(),
                     line.value("may_lower", std::vector<std::string>()),
                     line.value("may_lower_all", false)};
    if (header.shard.number < 1 || header.shard.number > header.shard.count) {
      throw damaged_results(name);
    }
    return header;
  } catch (const json::exception&) {
    throw damaged_results(name);
  }
}

ClassResults::ClassResults(std::vector<ResultsFile> files)
    : files_(std::move(files)), header_(read_results_header(files_[0].path, files_[0].name)) {
  header_.marks.students.resize(header_.class_size);
  places_.resize(header_.class_size);
  std::vector<std::vector<std::string>> remarks(header_.class_size);
  for (Shard shard{1, header_.shard.count}; shard.number <= shard.count; ++shard.number) {
    try {
      read_shard(shard, remarks);
    } catch (const json::exception&) {
      throw damaged_results(files_[shard.number - 1].name);
    }
  }
  std::vector<std::string>& notes = header_.marks.notes;
  for (const auto& lines : remarks) notes.insert(notes.end(), lines.begin(), lines.end());
}

void ClassResults::read_shard(const Shard& shard, std::vector<std::vector<std::string>>& remarks) {
  const ResultsFile& file = files_.at(shard.number - 1);
  std::ifstream stream(file.path, std::ios::binary);
  next_results_line(stream);
  for (std::size_t position = 0; position < header_.class_size; ++position) {
    if (!shard.has_student(position)) continue;
    const json line = json::parse(next_results_line(stream));
    const StudentMarks& student = header_.marks.students[position] =
        restored_marks(line, header_.marks.layout);
    if (student.marks.size() != header_.marks.exercises.size()) throw damaged_results(file.name);
    remarks[position] = line.at("remarks");
    for (std::size_t exercise = 0; exercise < student.marks.size(); ++exercise) {
      const json& sizes = line.at("sizes").at(exercise);
      const Place place{stream.tellg(), sizes.at(0), sizes.at(1)};
      places_[position].push_back(place);
      stream.seekg(place.offset + std::streamoff(place.feedback_size + place.source_size));
    }
  }
  if (next_results_line(stream) != last_results_line) throw damaged_results(file.name);
}

Details ClassResults::details(std::size_t student, std::size_t exercise) const {
  const ResultsFile& file = files_[student % files_.size()];
  const Place& place = places_.at(student).at(exercise);
  Details details{std::string(place.feedback_size, '\0'), std::string(place.source_size, '\0')};
  std::ifstream stream(file.path, std::ios::binary);
  stream.seekg(place.offset);
  stream.read(details.feedback.data(), std::ssize(details.feedback));
  stream.read(details.source.data(), std::ssize(details.source));
  if (!stream) throw damaged_results(file.name);
  return details;
}

}  // namespace instructor
