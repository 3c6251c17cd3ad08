/// @file
/// One run of the timing program, to its end or to the first failure.
#pragma once

#include <optional>
#include <string>

#include "bench/record.hpp"
#include "process/process.hpp"

namespace harness {

struct Attempt {
  Card card;
  std::string job;
  std::string library;
  std::string library_missing;
  std::vector<TimedSize> sizes;

  std::optional<sim::Finding> failure;
  std::optional<Role> culprit;  ///< Who was being called then, if anybody.
};

/// @param call_limits for each call of an answer or of the solution
Attempt attempt_timing(process::Command program, const process::TimeLimits& call_limits);

}  // namespace harness
