#include "engine/device.hpp"

#include <algorithm>
#include <cstdio>

namespace sim {

void hardware::become_sm_80() {
  compute_capability = 80;
  threads_per_multiprocessor = 2048;
  blocks_per_multiprocessor = 32;
  shared_bytes_per_multiprocessor = 164 << 10;
  reserved_shared_bytes_per_block = 1 << 10;
}

int hardware::resident_blocks_per_multiprocessor(std::uint64_t threads,
                                                 std::uint64_t shared_bytes) {
  const std::uint64_t warps = std::max<std::uint64_t>((threads + warp_size - 1) / warp_size, 1);
  const std::uint64_t by_threads = threads_per_multiprocessor / warp_size / warps;
  const std::uint64_t by_shared =
      shared_bytes_per_multiprocessor /
      std::max<std::uint64_t>(shared_bytes + reserved_shared_bytes_per_block, 1);
  return std::min(blocks_per_multiprocessor, static_cast<int>(std::min(by_threads, by_shared)));
}

void Device::show_printed() {
  if (printed.empty()) return;
  std::fwrite(printed.data(), 1, printed.size(), stdout);
  std::fflush(stdout);
  printed.clear();
}

}  // namespace sim
