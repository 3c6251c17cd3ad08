#include "engine/isa/bulk_boxes.hpp"

#include <algorithm>
#include <cstring>

#include "engine/async_proxy.hpp"

namespace sim::bulk {

bool is_sound(const TensorMap& map) {
  if (map.mark != TensorMap::genuine || map.rank == 0 || map.rank > TensorMap::most_axes ||
      map.type >= TensorType::count || map.swizzle > 3 || map.address % chunk_bytes != 0) {
    return false;
  }
  std::uint64_t bytes = bytes_of(map.type);
  for (unsigned axis = 0; axis < map.rank; ++axis) {
    if (map.box[axis] == 0 || map.box[axis] > TensorMap::longest_box || map.steps[axis] == 0 ||
        map.sides[axis] > 1ULL << 32 || (axis != 0 && map.strides[axis - 1] % chunk_bytes != 0)) {
      return false;
    }
    bytes *= axis == 0 ? map.box[0] : map.cells_along(axis);
  }
  return map.box[0] * bytes_of(map.type) % chunk_bytes == 0 && bytes <= TensorMap::most_box_bytes;
}

Box box_at(const TensorMap& map, std::span<const std::int32_t> corner, bool stores) {
  const std::int64_t cell = bytes_of(map.type);
  Box box;
  box.row_bytes = map.box[0] * cell;
  box.swizzle_width = chunk_bytes << map.swizzle;
  for (unsigned axis = 1; axis < map.rank; ++axis) box.rows *= map.cells_along(axis);
  const std::int64_t first = std::max(corner[0], 0);
  const auto end =
      std::min<std::int64_t>(std::int64_t{corner[0]} + map.box[0],
                             stores ? round_up(map.sides[0], chunk_bytes / cell) : map.sides[0]);
  if (first >= end) return box;

  box.runs.reserve(box.rows);
  for (std::uint32_t row = 0; row < box.rows; ++row) {
    std::uint64_t address = map.address + first * cell;
    bool is_inside = true;
    for (std::uint32_t axis = 1, rest = row; axis < map.rank; rest /= map.cells_along(axis++)) {
      const std::uint64_t at =
          std::int64_t{corner[axis]} + rest % map.cells_along(axis) * map.steps[axis];
      is_inside &= at < map.sides[axis];
      address += at * map.strides[axis - 1];
    }
    if (!is_inside) continue;
    box.runs.push_back(
        {address, static_cast<std::uint32_t>(row * box.row_bytes + (first - corner[0]) * cell),
         static_cast<std::uint32_t>((end - first) * cell)});
  }
  return box;
}

void fill_box(const TensorMap& map, std::span<std::uint8_t> bytes) {
  // Repeated, it is a NaN of every type.
  constexpr std::uint16_t nan_pattern = 0x7ff7;
  for (std::size_t at = 0; map.fills_with_nan != 0 && at < bytes.size(); at += sizeof nan_pattern)
    std::memcpy(&bytes[at], &nan_pattern, sizeof nan_pattern);
}

void convert_cells(const TensorMap& map, std::span<std::uint8_t> bytes) {
  if (map.type != TensorType::tf32 && map.type != TensorType::tf32_flushed) return;
  constexpr std::uint32_t dropped = (1U << 13) - 1;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &bytes[at], sizeof bits);
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    bits = (is_nan ? 0x7fffffff : bits + dropped / 2 + (bits >> 13 & 1)) & ~dropped;
    std::memcpy(&bytes[at], &bits, sizeof bits);
  }
}

}  // namespace sim::bulk
