/// @file
/// How long a whole grid takes, from playing some of the blocks of its busiest multiprocessor.
#pragma once

#include "engine/target.hpp"
#include "timing/multiprocessor.hpp"

namespace sim::timing {

struct SampledLaunch {
  const GridPlan& plan;
  const MachineCode& code;
  const Flow& flow;
  const Sample& sample;
  std::vector<double> instructions;  ///< Of each typical block.
  unsigned resident = 1;             ///< Blocks on one multiprocessor at once.
};

struct Duration {
  double cycles = 0;        ///< Of the busiest multiprocessor, without the launch itself.
  double chain_cycles = 0;  ///< See `Footprint`.
  double least_read_bytes = 0;
  double busiest_blocks = 0;
  /// What was played, which times `scale` is the busiest multiprocessor's work.
  Played played;
  double scale = 1;
};

Duration find_duration(const SampledLaunch& launch, const Rates& rates);

}  // namespace sim::timing
