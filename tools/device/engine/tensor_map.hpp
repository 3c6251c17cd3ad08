/// @file
/// What the simulator keeps in the 128 bytes of a `CUtensorMap`, whose layout CUDA leaves open.
#pragma once

#include <array>
#include <cstdint>

namespace sim {

/// In the order of `CUtensorMapDataType`.
enum class TensorType : std::uint8_t {
  u8,
  u16,
  u32,
  s32,
  u64,
  s64,
  f16,
  f32,
  f64,
  bf16,
  f32_flushed,
  tf32,
  tf32_flushed,
  count
};

constexpr unsigned bytes_of(TensorType type) {
  constexpr std::array<unsigned, 13> sizes{1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
  return sizes[static_cast<unsigned>(type)];
}

/// Axis 0 is the one along which cells are neighbours. A program can put any bytes here.
struct TensorMap {
  static constexpr std::uint64_t genuine = 0x7061'6d72'6f73'6e74;
  static constexpr unsigned most_axes = 5;
  static constexpr unsigned longest_box = 256;
  static constexpr unsigned longest_step = 8;
  static constexpr unsigned most_box_bytes = 228 << 10;
  static constexpr unsigned alignment = 64;

  std::uint64_t mark = genuine;
  std::uint64_t address = 0;
  std::array<std::uint64_t, most_axes> sides{};
  std::array<std::uint64_t, most_axes - 1> strides{};  ///< In bytes, from axis 1 on.
  std::array<std::uint16_t, most_axes> box{};
  std::array<std::uint8_t, most_axes> steps{};
  std::uint8_t rank = 0;
  TensorType type = TensorType::u8;
  std::uint8_t swizzle = 0;  ///< Rows of `16 << swizzle` bytes are swizzled.
  std::uint8_t fills_with_nan = 0;
  std::array<std::uint8_t, 5> unused{};  ///< So that equal maps have equal bytes.

  [[nodiscard]] unsigned cells_along(unsigned axis) const {
    return (box[axis] + steps[axis] - 1) / steps[axis];
  }
};

}  // namespace sim
