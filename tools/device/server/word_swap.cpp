#include "server/word_swap.hpp"

#include <algorithm>
#include <cstring>

#include "engine/device.hpp"

namespace sim {
namespace {

void swap_words(const WordSwap::Pairs& pairs, const Region& region, std::uint64_t offset,
                std::uint64_t bytes) {
  std::uint32_t word = 0;
  for (std::uint64_t at = offset / sizeof word * sizeof word;
       at < offset + bytes && at + sizeof word <= region.bytes; at += sizeof word) {
    std::memcpy(&word, region.data + at, sizeof word);
    const auto pair = std::ranges::find(pairs, word, &WordSwap::Pairs::value_type::first);
    if (pair != pairs.end()) std::memcpy(region.data + at, &pair->second, sizeof word);
  }
}

}  // namespace

void WordSwap::on_access(const Access& access) {
  if (access.kind() != AccessKind::load) return;
  access.for_each_range([&](std::uint64_t offset, unsigned bytes) {
    swap_words(loaded_, access.region, offset, bytes);
  });
}

void WordSwap::on_launch_end(const Grid& grid) {
  if (stored_.empty()) return;
  for (Allocation& allocation : grid.device->memory.allocations()) {
    if (!allocation.is_freed && allocation.is_written_in(grid.serial))
      swap_words(stored_, allocation, 0, allocation.bytes);
  }
}

}  // namespace sim
