/// @file
/// A grader's command line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/answer.hpp"
#include "exercise/manifest.hpp"
#include "harness/api/shape.hpp"

namespace harness {

constexpr std::uint64_t default_seed = 1;

struct Options {
  std::string file;  ///< Absolute.
  bool on_gpu = false;
  std::uint64_t seed = default_seed;
  std::string only_case;
  std::vector<std::string> under;  ///< A command that the worker's is appended to.
  std::string architecture;        ///< Of the simulated GPU, if not the exercise's own.
  std::string selftest;
  std::string trace_page;     ///< If given, the answer is traced and not graded.
  std::string export_for;     ///< "debugger" or "profiler", if a case is exported and not graded.
  std::string profiled_card;  ///< If given, the answer is profiled and not graded.
  process::Confinement confinement;
  Shapes extra_cases;
  bool bench = false;
  bool json = false;
  bool announces = false;
  bool help = false;

  // Set by the self-tests.
  compile::Warnings warnings = compile::Warnings::ignored;
  bool stop_at_failure = false;
};

extern const char* const usage;

/// Throws if the arguments make no sense.
Options parse_options(const std::vector<std::string>& arguments, const Exercise& exercise);

}  // namespace harness
