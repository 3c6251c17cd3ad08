/// @file
/// Asking a grader for an exercise's times or counts. docs/bench.md explains the fields.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/statistics.hpp"
#include "course/grader.hpp"

namespace cli {

struct Contender {
  std::string role;
  std::string name;
  support::Status status = support::Status::fault;
  std::string message;
  std::map<std::string, std::uint64_t> counts;
};

struct Timing {
  std::string role;
  bool in_flops = false;
  double work = 0;  ///< Bytes or floating-point operations in one call.
  std::vector<double> seconds;
};

struct Figures {
  Quartiles seconds;
  double rate = 0;  ///< Work for each second, at the median.
  std::optional<double> share_of_library;
  std::optional<double> share_of_copy;
};

struct TimedSize {
  std::string label;
  std::string shrunk_from;
  std::vector<Timing> timings;

  /// Nothing if nobody was timed in that role.
  std::optional<Figures> figures(const std::string& role) const;
};

struct Gpu {
  std::string name;
  std::string architecture;
  std::string timer;
  std::uint64_t memory_bytes = 0;
};

struct BenchResult {
  std::string exercise;
  std::string fault{};  ///< Why the grader gave no result; then the rest is empty.
  std::optional<Gpu> gpu{};
  std::vector<Contender> contenders{};  ///< The file that was asked for comes first.
  std::string job{};
  std::vector<TimedSize> sizes{};
  std::string not_timed{};
  std::string counted_case{};
  std::string json{};  ///< What the grader printed.
  std::string step{};  ///< The name of the step that took the answer's place, if one did.

  Exit exit() const;
};

/// The files in the exercise's `steps/`, in the order of their names.
std::vector<fs::path> steps_of(const support::Exercise& exercise);

/// Runs the grader, which must be built, as must the GPU's worker.
BenchResult bench(const support::Exercise& exercise, const GradeRequest& request);

}  // namespace cli
