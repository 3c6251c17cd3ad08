/// @file
/// Runs one case with the simulator's recorder switched on.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "grader/judge/layout.hpp"
#include "grader/judge/runner.hpp"
#include "harness/api/finding.hpp"

namespace harness {

struct TracedCase {
  Shape shape;
  Call call;
  Layout layout;
  /// Mistakes are diagnosed on `-G` code, and traffic is counted on optimised code. So the run is
  /// of the first if that goes wrong, and otherwise of the second.
  bool is_optimised = false;
  Run run = {};
  std::string recording = {};
  std::string debug_recording = {};  ///< Only `-G` code knows the types and shapes of its arrays.
};

struct NamedThread {
  std::array<unsigned, 3> thread{};
  std::array<unsigned, 3> block{};
};

/// The threads that a message names, as in "thread (1,1) of block 3", in order.
std::vector<NamedThread> threads_named_in(const std::string& message);

/// @param findings the blocks that these name are recorded even if others are left out
TracedCase trace_case(Case& test, const RunnerSetup& debug, const RunnerSetup& optimised,
                      const Findings& findings);

}  // namespace harness
