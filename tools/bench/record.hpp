/// @file
/// What a grader's `--bench` finds out about one exercise.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/bench/program/message.hpp"
#include "report/report.hpp"
#include "support/status.hpp"

namespace harness {

using bench::Role;

struct Contender {
  Role role = Role::answer;
  std::string name;  ///< A file, or the library's function.
  support::Status status = support::Status::passed;
  std::string message = {};
  std::optional<sim::Counters> counts = {};
};

/// One contender's calls at one size.
struct Samples {
  Role role = Role::answer;
  double work = 0;  ///< Of one call, in `unit`.
  std::string unit;
  std::vector<double> seconds = {};
};

struct TimedSize {
  std::string label;
  std::string shrunk_from;
  std::vector<Samples> samples = {};
};

struct Card {
  std::string name;
  double memory_bytes = 0;
  std::string architecture;
  std::string timer;
};

/// Holds times or counts, and never both.
struct BenchRecord {
  std::vector<Contender> contenders;
  std::optional<Card> card;
  std::string job;
  std::vector<TimedSize> sizes;
  std::string counted_case;
};

}  // namespace harness
