/// @file
/// Which bytes a bulk copy moves.
#pragma once

#include <span>
#include <vector>

#include "engine/tensor_map.hpp"

namespace sim::bulk {

/// A plain copy is a box of one row.
struct Box {
  /// The part of a row that is inside the tensor.
  struct Run {
    std::uint64_t address;
    std::uint32_t start;  ///< Among the box's bytes, row after row.
    std::uint32_t bytes;
  };

  std::uint32_t rows = 1;
  std::uint32_t row_bytes = 0;
  std::uint32_t swizzle_width = 16;
  std::vector<Run> runs;

  [[nodiscard]] std::uint32_t bytes() const { return rows * row_bytes; }
  /// From one row to the next, in shared memory.
  [[nodiscard]] std::uint32_t pitch() const { return std::max(row_bytes, swizzle_width); }
};

/// Whether the functions below can be trusted with it.
bool is_sound(const TensorMap& map);
/// A store is cut off only between chunks, so it also writes the rest of a row's last one.
Box box_at(const TensorMap& map, std::span<const std::int32_t> corner, bool stores);
/// With what a load gives for cells outside the tensor.
void fill_box(const TensorMap& map, std::span<std::uint8_t> bytes);
/// What a load does to the cells inside it.
void convert_cells(const TensorMap& map, std::span<std::uint8_t> bytes);

}  // namespace sim::bulk
