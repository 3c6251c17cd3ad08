/// @file
/// Which bits of a value are unset, and how that passes through instructions.
#pragma once

#include <cstdint>

#include "engine/frame.hpp"

namespace sim {

struct Taint {
  std::uint64_t bits = 0;
  /// The read that it comes from, in the check's list. 0 is a variable that has only been copied.
  std::uint16_t origin = 0;
  bool is_computed = false;  ///< As opposed to merely copied.
};

Taint taint_of(const Frame& frame, Slot slot, unsigned lane);
Taint taint_of(const Frame& frame, const Source& source, unsigned lane);
void set_taint(Frame& frame, Slot slot, unsigned lane, const Taint& taint);

/// The taint of an instruction's result in one lane.
/// @param is_optimised shifts and masks may then be the compiler's way of copying a struct
Taint result_taint(const Frame& frame, const Instruction& instruction, unsigned lane,
                   bool is_optimised);

}  // namespace sim
