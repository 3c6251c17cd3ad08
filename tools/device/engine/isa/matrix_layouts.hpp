/// @file
/// Which lane and register holds which cell of a fragment. PTX states this for `mma`. For `wmma` it
/// does not, and these are the layouts of an H100.
#pragma once

#include <span>

#include "engine/instruction.hpp"

namespace sim {

/// Each group of four lanes holds part of a *line*, which is a row or a column: each lane has a
/// *run* of neighbouring cells. The 32 lanes so cover a patch of eight lines, and further patches
/// follow in further registers.
struct FragmentLayout {
  struct Position {
    unsigned line;
    unsigned along;
  };

  Type type;
  unsigned lines = 0;
  unsigned length = 0;  ///< Cells in a line.
  unsigned run = 0;
  bool lines_are_rows = true;
  bool steps_across_first = true;  ///< The second patch has the next eight lines, if there are any.

  [[nodiscard]] unsigned patches() const { return lines * length / run / warp_size; }
  [[nodiscard]] unsigned registers() const {
    return lines * length * type.bits / register_bits() / warp_size;
  }
  [[nodiscard]] unsigned register_bits() const { return type.bits == 64 ? 64 : 32; }
  /// Of the first cell of a lane's run.
  [[nodiscard]] Position position(unsigned patch, unsigned lane) const;
  [[nodiscard]] Fragment in_slots(std::span<const Slot> slots) const;
};

struct MatrixShape {
  unsigned m;
  unsigned n;
  unsigned k;
};

enum class MatrixRole : std::uint8_t { a, b, accumulator };

FragmentLayout fragment_layout(MatrixShape shape, MatrixRole role, Type type);
/// The same matrix with rows for lines in place of columns, or the other way round.
FragmentLayout crosswise(const FragmentLayout& layout);

}  // namespace sim
