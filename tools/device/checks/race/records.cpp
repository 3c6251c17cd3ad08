#include "checks/race/records.hpp"

#include <algorithm>

namespace sim {

RecordTable::RecordTable(std::uint64_t region_bytes)
    : line_count_(region_bytes / (4ULL * Layer::words) + 1) {
  lines_ = Pages(line_count_ * sizeof(Layer*));  // NOLINT(bugprone-sizeof-expression): of pointers
}

Layer* RecordTable::new_layer() {
  if (left_in_slab_ == 0) {
    // Slabs grow with use, so that a large buffer of which little is touched costs little.
    constexpr std::size_t fewest = 16;
    constexpr std::size_t most = (16U << 20) / sizeof(Layer);
    const std::size_t to_complete_a_pass = line_count_ - layers_made_ % line_count_;
    left_in_slab_ = std::min(std::clamp(3 * layers_made_, fewest, most), to_complete_a_pass);
    slabs_.emplace_back(left_in_slab_ * sizeof(Layer)).expect_dense_use();
    next_in_slab_ = slabs_.back().as<Layer>();
  }
  --left_in_slab_;
  ++layers_made_;
  return next_in_slab_++;
}

}  // namespace sim
