/// @file
/// Compiles a whole program, runs it on the simulator, and says how that went.
#pragma once

#include "course/workspace.hpp"
#include "run/outcome.hpp"

namespace cli {

struct RunOptions {
  std::string file;
  std::string architecture;  ///< Such as "sm_75"; "" for what the file needs.
  std::vector<std::string> arguments;
  bool optimized = false;
  bool counters = false;
  std::string report;
  // Where these are not given, the simulator's own defaults hold.
  std::string checks;
  std::optional<std::uint64_t> seconds;
  std::optional<std::uint64_t> instructions;
  std::optional<std::uint64_t> memory_mb;
  std::optional<std::uint64_t> host_memory_mb;

  // For a profile.
  const sim::Card* card = nullptr;
  std::optional<double> effort;  ///< Launches that would take more instructions are only sampled.
  bool prints_to_errors = false;
};

RunOutcome simulate_program(const Workspace& workspace, const RunOptions& options);

/// To standard error.
void print_outcome(const Workspace& workspace, const RunOutcome& outcome,
                   const RunOptions& options);

}  // namespace cli
