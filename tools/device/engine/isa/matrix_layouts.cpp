#include "engine/isa/matrix_layouts.hpp"

#include <algorithm>

namespace sim {

FragmentLayout::Position FragmentLayout::position(unsigned patch, unsigned lane) const {
  // Only a line of eight bytes is too short for four lanes.
  const unsigned lanes_per_line = std::min(length / run, 4U);
  const unsigned patch_lines = warp_size / lanes_per_line;
  Position at{lane / lanes_per_line, lane % lanes_per_line * run};
  const unsigned pair = steps_across_first && lines > patch_lines ? 2 : 1;
  const unsigned patches_along = length / run / lanes_per_line;
  at.line += (patch % pair + patch / pair / patches_along * pair) * patch_lines;
  at.along += patch / pair % patches_along * lanes_per_line * run;
  return at;
}

Fragment FragmentLayout::in_slots(std::span<const Slot> slots) const {
  Fragment fragment{type,
                    lines_are_rows ? lines : length,
                    lines_are_rows ? length : lines,
                    {slots.begin(), slots.begin() + registers()},
                    std::vector<CellPlace>(lines * length)};
  for (unsigned element = 0; element < patches() * run; ++element) {
    const unsigned bit = element * type.bits;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      Position at = position(element / run, lane);
      at.along += element % run;
      fragment.cells[lines_are_rows ? at.line * length + at.along : at.along * lines + at.line] = {
          slots[bit / register_bits()], static_cast<std::uint8_t>(lane),
          static_cast<std::uint8_t>(bit % register_bits())};
    }
  }
  return fragment;
}

FragmentLayout fragment_layout(MatrixShape shape, MatrixRole role, Type type) {
  const unsigned per_register = std::max(32 / type.bits, 1);
  // The wide shape is the tall one transposed.
  const bool is_wide = shape.n == 32;
  switch (role) {
    case MatrixRole::a: return {type, shape.m, shape.k, per_register, true, true};
    case MatrixRole::b: return {type, shape.n, shape.k, per_register, false, is_wide};
    default:
      return {type, is_wide ? shape.n : shape.m, is_wide ? shape.m : shape.n, 2, !is_wide, true};
  }
}

FragmentLayout crosswise(const FragmentLayout& layout) {
  return {layout.type, layout.length, layout.lines, layout.run, !layout.lines_are_rows, true};
}

}  // namespace sim
