/// @file
/// A shard's marks as one file. A single run is shard 1 of 1, and its reports are written from such
/// a file too, so that a merge gives the same bytes.
#pragma once

#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

#include "grading/out_folder.hpp"
#include "grading/setup.hpp"
#include "model/marks.hpp"
#include "report/report.hpp"

namespace instructor {

constexpr const char* results_extension = ".results";
/// Beside each shard's results lies a class file of its students.
constexpr const char* class_extension = ".class";

struct ResultsHeader {
  Shard shard{};
  Facts facts{};               ///< All shards of a class agree on these.
  std::size_t class_size = 0;  ///< Of the whole class.
  ClassMarks marks{};          ///< Without its students.
  CanvasSettings canvas{};
};

struct StudentResults {
  StudentMarks marks{};
  std::vector<Details> details{};      ///< In the order of the exercises.
  std::vector<std::string> remarks{};  ///< For the instructor alone: a fault's reason, say.
};

class ResultsWriter {
 public:
  ResultsWriter(fs::path file, const ResultsHeader& header);
  /// The shard's students, in the order of their keys.
  void add(const StudentResults& student);
  /// @throws Error if any of it could not be written
  void finish();

 private:
  fs::path file_;
  std::ofstream stream_;
};

/// @param name what an error calls the file
/// @throws Error if it is damaged, or a newer workbook wrote it
ResultsHeader read_results_header(const fs::path& file, const std::string& name);

struct ResultsFile {
  fs::path path;
  std::string name;
};

/// The marks of a whole class. The long texts stay on disk.
class ClassResults {
 public:
  /// @param files every shard once, in the order of their numbers
  /// @throws Error as `read_results_header` does
  explicit ClassResults(std::vector<ResultsFile> files);

  const ClassMarks& marks() const { return header_.marks; }
  const CanvasSettings& canvas() const { return header_.canvas; }
  Details details(std::size_t student, std::size_t exercise) const;

 private:
  struct Place {
    std::streamoff offset = 0;
    std::size_t feedback_size = 0;
    std::size_t source_size = 0;
  };
  void read_shard(const Shard& shard, std::vector<std::vector<std::string>>& remarks);

  std::vector<ResultsFile> files_;
  ResultsHeader header_;
  std::vector<std::vector<Place>> places_;  ///< By student and exercise.
};

}  // namespace instructor
