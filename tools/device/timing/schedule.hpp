/// @file
/// When each piece of work would start and end on a real card. The host is taken to need no time.
#pragma once

#include <map>

#include "engine/timeline.hpp"
#include "report/estimate.hpp"
#include "timing/rates.hpp"

namespace sim::timing {

class Schedule {
 public:
  Schedule(const Timeline& timeline, const Rates& rates, int multiprocessors)
      : timeline_(timeline), rates_(rates), multiprocessors_(multiprocessors) {}

  /// For all but kernels. Work that takes no time gives a span of no length.
  Span add(const Operation& operation, Step::Kind kind, std::uint64_t bytes, bool is_pinned);
  /// @param ratio of its blocks to those of the launch that was estimated
  Span add_kernel(const Operation& operation, const Estimate& estimate, double ratio);
  /// The host is about to wait for this.
  void add_wait(const Clock& work) { host_ = end_of(work); }
  [[nodiscard]] double end_of(Moment moment) const;

 private:
  [[nodiscard]] double end_of(const Clock& work) const;
  /// @param share of `engine`, which later work must wait for
  Span place(const Operation& operation, Step::Kind kind, double microseconds, double& engine,
             double share);

  const Timeline& timeline_;
  const Rates& rates_;
  double multiprocessors_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> ends_;
  double host_ = 0;
  // When each is free.
  double kernels_ = 0;
  double uploads_ = 0;
  double downloads_ = 0;
};

}  // namespace sim::timing
