/// @file
/// Estimates each launch before it runs, and keeps the timeline that a real card would have.
#pragma once

#include <map>
#include <optional>

#include "checks/findings.hpp"
#include "server/settings.hpp"
#include "timing/recorder.hpp"
#include "timing/schedule.hpp"

namespace sim {

class Profiler {
 public:
  Profiler(CheckContext context, const Settings& settings);

  /// Leaves memory as it is. Kernels that the machine code lacks are passed over.
  /// @return whether the launch is short enough to be run
  bool estimate(const GridPlan& plan);
  void add_work(const Operation& operation, Step::Kind kind, std::uint64_t bytes, bool is_pinned);
  void add_wait(const Clock& work);
  /// Nothing on a card that was not measured.
  [[nodiscard]] std::optional<float> milliseconds_between(Moment start, Moment stop) const;

 private:
  struct Known {
    std::size_t number = 0;
    Estimate estimate;
    double effort = 0;
  };
  struct KnownKernel {
    timing::MachineCode code;
    std::map<std::string, Known> launches = {};
  };

  /// Null if the kernel fails.
  const Known* make(const GridPlan& plan, KnownKernel& kernel, const std::string& key);

  CheckContext context_;
  const timing::Rates* rates_;
  std::string listing_;
  double effort_left_;
  bool has_skipped_blocks_ = false;
  std::size_t estimates_ = 0;
  std::size_t most_estimates_ = 0;  ///< Of one kernel. Further launches borrow the nearest in size.
  timing::Recorder recorder_;
  std::optional<timing::Schedule> schedule_;
  std::map<const Program*, timing::PtxLines> lines_;
  std::map<const Kernel*, KnownKernel> kernels_;
};

}  // namespace sim
