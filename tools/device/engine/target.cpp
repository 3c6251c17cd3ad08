#include "engine/target.hpp"

#include <algorithm>
#include <array>

namespace sim {
namespace {

// 7.5 is the oldest that every supported toolkit compiles for.
constexpr std::array targets{
    Target{.compute_capability = 75,
           .threads_per_multiprocessor = 1024,
           .blocks_per_multiprocessor = 16,
           .shared_bytes_per_multiprocessor = 64 << 10,
           .floats_per_double = 32},
    Target{.compute_capability = 80,
           .threads_per_multiprocessor = 2048,
           .blocks_per_multiprocessor = 32,
           .shared_bytes_per_multiprocessor = 164 << 10,
           .reserved_shared_bytes_per_block = 1 << 10,
           .floats_per_double = 2},
};

}  // namespace

int Target::resident_blocks_per_multiprocessor(std::uint64_t threads,
                                               std::uint64_t shared_bytes) const {
  const std::uint64_t warps = std::max<std::uint64_t>((threads + warp_size - 1) / warp_size, 1);
  const std::uint64_t by_threads = threads_per_multiprocessor / warp_size / warps;
  const std::uint64_t by_shared =
      shared_bytes_per_multiprocessor /
      std::max<std::uint64_t>(shared_bytes + reserved_shared_bytes_per_block, 1);
  return std::min(blocks_per_multiprocessor, static_cast<int>(std::min(by_threads, by_shared)));
}

const Target& target_for(int compute_capability) {
  const Target* chosen = targets.data();
  for (const Target& target : targets) {
    if (target.compute_capability <= compute_capability) chosen = &target;
  }
  return *chosen;
}

}  // namespace sim
