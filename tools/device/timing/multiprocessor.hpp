/// @file
/// Plays blocks on one multiprocessor, instruction by instruction. Four schedulers each issue one
/// instruction a cycle, from whichever of their warps is ready.
#pragma once

#include "timing/memory_system.hpp"
#include "timing/scripts.hpp"

namespace sim::timing {

constexpr unsigned scheduler_count = 4;

/// The blocks that the multiprocessor is given, in their order. A script may come several times.
struct Shift {
  const MachineCode& code;
  const ScriptWriter& writer;
  const Sample& sample;
  std::vector<const BlockScript*> blocks;
  unsigned resident = 1;
  double block_interval = 0;
  std::uint64_t local_bytes = 0;
};

enum class Wait : std::uint8_t { other, memory, barrier };

struct Played {
  double cycles = 0;
  std::vector<double> block_starts;
  // Cycles for which each was busy; of those that each scheduler has, the mean.
  double issue = 0;
  std::array<double, pipe_count> pipes{};
  double l1 = 0;
  double constant = 0;
  double link = 0;
  double l2 = 0;
  double dram = 0;
  double atomics = 0;
  MemorySystem::Totals totals;
  /// The cycles of all warps, by the instruction that they issued or waited for.
  std::vector<double> blame;
  std::array<double, 3> waits{};  ///< The same by `Wait`.
};

Played play(const Shift& shift, const MemorySystem::Setup& memory);

}  // namespace sim::timing
