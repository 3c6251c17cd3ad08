/// @file
/// The simulated GPU: what outlives any one kernel.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "engine/memory.hpp"
#include "engine/observer.hpp"
#include "engine/sites.hpp"
#include "engine/timeline.hpp"

namespace sim {

/// Compute capability 7.5, the oldest that every supported toolkit compiles for, unless the program
/// was compiled for a newer one.
namespace hardware {
constexpr int multiprocessors = 40;
constexpr int threads_per_block = 1024;
constexpr std::uint64_t shared_bytes_per_block = 48 << 10;
constexpr Dim3 largest_block{1024, 1024, 64};
constexpr Dim3 largest_grid{0x7fffffff, 65535, 65535};

inline int compute_capability = 75;
inline int threads_per_multiprocessor = 1024;
inline int blocks_per_multiprocessor = 16;
inline std::uint64_t shared_bytes_per_multiprocessor = 64 << 10;
inline std::uint64_t reserved_shared_bytes_per_block = 0;

/// Sets the values above to those of compute capability 8.0.
void become_sm_80();
/// For a kernel that has opted in.
inline std::uint64_t most_shared_bytes_per_block() {
  return shared_bytes_per_multiprocessor - reserved_shared_bytes_per_block;
}
int resident_blocks_per_multiprocessor(std::uint64_t threads, std::uint64_t shared_bytes);
}  // namespace hardware

struct Device {
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max() / 2;

  Memory memory;
  Sites sites;
  Timeline timeline;
  std::vector<Observer*> observers;
  bool tracks_unset = false;
  /// Blocks start swapped in pairs, and warps and the lanes of an atomic go from last to first. A
  /// result that depends on the order then differs.
  bool is_reordered = false;
  std::uint64_t heap_capacity = 8U << 20;  ///< For `malloc` in kernels.
  std::uint64_t heap_used = 0;

  /// Warp instructions so far. Budgets are counted in these, so that they hold on any machine.
  std::uint64_t instructions = 0;
  std::uint64_t last_allowed_instruction = unlimited;
  std::uint64_t instructions_per_block = 200'000'000;

  /// What kernels have printed. As on a GPU, it is shown when the host next waits.
  std::string printed;
  void show_printed();

  template <class Event, class... Arguments>
  void tell(Event event, Arguments&&... arguments) {
    for (Observer* observer : observers) (observer->*event)(arguments...);
  }
};

}  // namespace sim
