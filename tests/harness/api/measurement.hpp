/// @file
/// What a budget looks at, and the parts from which budgets are made.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace harness {

/// Picks a figure out of the counters of a line or of a launch.
using Count = std::function<double(const sim::Counters&)>;

/// What the optimised code did in one case.
struct Measurement {
  std::vector<sim::Launch> launches;
  std::uint64_t elements = 0;  ///< Rows times columns of the case's shape.
  std::uint64_t input_bytes = 0;
  std::uint64_t output_bytes = 0;
  std::uint64_t output_cells = 0;
  std::vector<sim::Step> steps = {};  ///< The order of the work; see work_order.hpp.
  std::map<std::string, float> elapsed_outputs = {};  ///< What each holds, by its name.
  std::vector<sim::BufferUse> buffers = {};
  /// The output changes if the host is shown other values than the device holds.
  bool host_takes_part = false;

  /// Summed over all launches.
  double total(const Count& count) const;
  /// The line with the highest count; `main_kernel()` if no line has any.
  sim::SourceLine worst_line(const Count& count) const;
  /// The definition of the kernel that moved the most bytes.
  sim::SourceLine main_kernel() const;
  /// The most that any one thread of any launch did.
  sim::Peak peak(sim::Peak sim::Launch::* which) const;
};

/// Returns a finding if the measurement misses the budget.
using Budget = std::function<std::optional<sim::Finding>(const Measurement&)>;

/// A `budget` finding that reads "Measured: MEASURED. Budget: BUDGET.", followed by the advice.
sim::Finding missed_budget(const std::string& title, const sim::SourceLine& where,
                           const std::string& measured, const std::string& budget,
                           const std::string& advice);

/// A number for a message: "12", "1.25" or "0.0312".
std::string figure(double value);

/// A figure that a budget can bound.
struct Metric {
  std::string title;   ///< The heading of the finding: "too many atomics".
  std::string unit;    ///< Follows the figure: "global atomics per element".
  std::string advice;  ///< One sentence on how to meet the budget.
  Count count;
  Count per = nullptr;  ///< The divisor; the case's elements if null.
};

/// The metric is at most `limit`. Blames the line that exceeds its share by most.
/// Met if the divisor is 0.
Budget at_most(double limit, const Metric& metric);

/// The metric is at least `limit`. Met if the divisor is 0.
Budget at_least(double limit, const Metric& metric);

}  // namespace harness
