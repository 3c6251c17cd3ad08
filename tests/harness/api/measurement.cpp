#include "harness/api/measurement.hpp"

#include <fmt/format.h>

namespace harness {
namespace {

/// `direction` is 1 for an upper bound and -1 for a lower one.
Budget bound(double limit, const Metric& metric, int direction) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const double divisor = metric.per ? run.total(metric.per) : static_cast<double>(run.elements);
    if (divisor == 0) return std::nullopt;
    const double measured = run.total(metric.count) / divisor;
    if (direction * (measured - limit) <= 0) return std::nullopt;

    const sim::SourceLine where = run.worst_line([&](const sim::Counters& line) {
      const double share = metric.per ? limit * metric.per(line) : 0;
      return direction * (metric.count(line) - share);
    });
    return missed_budget(metric.title, where, figure(measured) + ' ' + metric.unit,
                         (direction > 0 ? "at most " : "at least ") + figure(limit), metric.advice);
  };
}

}  // namespace

double Measurement::total(const Count& count) const {
  double sum = 0;
  for (const sim::Launch& launch : launches) sum += count(launch.totals);
  return sum;
}

sim::SourceLine Measurement::worst_line(const Count& count) const {
  sim::SourceLine worst = main_kernel();
  double highest = 0;
  for (const sim::Launch& launch : launches) {
    for (const sim::LineCounters& line : launch.lines) {
      if (line.where.line == 0 || count(line.counters) <= highest) continue;
      highest = count(line.counters);
      worst = line.where;
    }
  }
  return worst;
}

sim::SourceLine Measurement::main_kernel() const {
  sim::SourceLine where;
  std::uint64_t most = 0;
  for (const sim::Launch& launch : launches) {
    const std::uint64_t bytes = launch.totals.global_load_bytes + launch.totals.global_store_bytes;
    if (launch.library || bytes < most) continue;
    most = bytes;
    where = launch.where;
  }
  return where;
}

sim::Peak Measurement::peak(sim::Peak sim::Launch::* which) const {
  sim::Peak highest;
  for (const sim::Launch& launch : launches) {
    if ((launch.*which).value > highest.value) highest = launch.*which;
  }
  if (highest.where.line == 0) highest.where = main_kernel();
  return highest;
}

sim::Finding missed_budget(const std::string& title, const sim::SourceLine& where,
                           const std::string& measured, const std::string& budget,
                           const std::string& advice) {
  sim::Finding finding;
  finding.kind = "budget";
  finding.title = title;
  finding.where = where;
  finding.message = fmt::format("Measured: {}. Budget: {}.", measured, budget);
  finding.cause = advice;
  return finding;
}

std::string figure(double value) {
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

Budget at_most(double limit, const Metric& metric) { return bound(limit, metric, 1); }

Budget at_least(double limit, const Metric& metric) { return bound(limit, metric, -1); }

}  // namespace harness
