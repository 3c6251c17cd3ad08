/// @file
/// What came of `./workbook run`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "system/exit.hpp"
#include "system/process.hpp"

namespace cli {

struct RunOutcome {
  std::optional<Ending> ending{};  ///< Empty if the program never ran.
  std::vector<sim::Finding> findings{};
  std::vector<sim::Launch> launches{};
  std::string error{};  ///< A fault of the command or the machine.

  /// `passed`, `failed`, `compile-error`, `unsupported` or `error`.
  std::string status() const;
  Exit exit() const;
};

/// Joins how a program ended to what the simulator reported. A death that the simulator could not
/// explain gets a `crash` finding here. Files are named as the user would open them.
RunOutcome outcome_of(const Ending& ending, sim::Report report, const std::string& source);

}  // namespace cli
