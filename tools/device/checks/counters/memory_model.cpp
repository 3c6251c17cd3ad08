#include "checks/counters/memory_model.hpp"

#include <algorithm>

namespace sim {
namespace {

constexpr unsigned banks = 32;

/// The most different words that these lanes ask of any one bank. Wide accesses are aligned, so
/// their first words conflict exactly when the rest do.
unsigned busiest_bank(const LaneValues& offsets, Lanes lanes) {
  std::array<std::uint8_t, banks> counts{};
  std::array<std::array<std::uint32_t, warp_size>, banks> words;
  unsigned most = 0;
  for (const unsigned lane : EachLane{lanes}) {
    const auto word = static_cast<std::uint32_t>(offsets[lane] / bank_bytes);
    const unsigned bank = word % banks;
    unsigned seen = counts[bank];
    while (seen > 0 && words[bank][seen - 1] != word) --seen;
    if (seen > 0) continue;
    words[bank][counts[bank]++] = word;
    most = std::max<unsigned>(most, counts[bank]);
  }
  return most;
}

bool partners_share_addresses(const LaneValues& offsets, Lanes lanes, unsigned distance) {
  for (const unsigned lane : EachLane{lanes}) {
    if (has_lane(lanes, lane ^ distance) && offsets[lane] != offsets[lane ^ distance]) return false;
  }
  return true;
}

}  // namespace

GlobalCost global_cost(const LaneValues& offsets, Lanes lanes, unsigned size) {
  std::array<std::uint64_t, warp_size> sorted;
  unsigned count = 0;
  for (const unsigned lane : EachLane{lanes}) sorted[count++] = offsets[lane];
  if (!std::is_sorted(sorted.begin(), sorted.begin() + count))
    std::sort(sorted.begin(), sorted.begin() + count);
  GlobalCost cost;
  for (unsigned index = 0; index < count; ++index) {
    cost.bytes += index == 0 || sorted[index] != sorted[index - 1] ? size : 0;
    cost.sectors += index == 0 || sorted[index] / sector_bytes != sorted[index - 1] / sector_bytes
                        ? std::max(size / sector_bytes, 1U)
                        : 0;
  }
  return cost;
}

SharedCost shared_cost(const LaneValues& offsets, Lanes lanes, unsigned size) {
  // Wide accesses are served by half or quarter warps, or twice that if lanes ask in pairs.
  unsigned group = warp_size / std::max(size / bank_bytes, 1U);
  if (group < warp_size && (partners_share_addresses(offsets, lanes, 1) ||
                            partners_share_addresses(offsets, lanes, 2))) {
    group *= 2;
  }
  SharedCost cost;
  for (unsigned first = 0; first < warp_size; first += group) {
    const unsigned wavefronts =
        busiest_bank(offsets, lanes & static_cast<Lanes>(low_bits(group) << first));
    cost.wavefronts += wavefronts;
    cost.conflicts += std::max(wavefronts, 1U) - 1;
  }
  return cost;
}

}  // namespace sim
