/// @file
/// Sorts times into what belongs side by side, for the table and the chart alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/bench_result.hpp"

namespace cli {

struct PanelRow {
  std::string label;
  std::string role;
  std::optional<Figures> figures;
  std::string absence;  ///< Why there are none: "not started".
};

/// One job at one size.
struct Panel {
  std::string title;
  bool in_flops = false;
  std::vector<PanelRow> rows;

  const char* unit() const { return in_flops ? "TFLOP/s" : "GB/s"; }
  double in_unit(double rate) const { return rate / (in_flops ? 1e12 : 1e9); }
  /// In `unit()`, to three figures or more.
  std::string shown_rate(double rate) const;
};

/// An exercise's shares are those of its own run. The rows of the library and of the copy pool the
/// samples of all runs in the panel.
std::vector<Panel> panels_of(const std::vector<BenchResult>& results);

/// "not started", for a status other than `passed`.
std::string absence_of(const Contender& contender);

/// "NVIDIA H100 80GB HBM3, 79 GiB, code for sm_90", or "" if nothing was timed.
std::string card_of(const std::vector<BenchResult>& results);

}  // namespace cli
