/// @file
/// Where in a function each register holds a value that may still be read.
#pragma once

#include <algorithm>
#include <span>

#include "engine/instruction.hpp"

namespace sim {

template <class AnInstruction, class Visit>
void for_each_read(AnInstruction& instruction, const Visit& visit) {
  if (instruction.guard != discard_slot && instruction.guard < constant_slot)
    visit(instruction.guard);
  for (auto& source : instruction.sources) {
    if (source.slot < constant_slot) visit(source.slot);
  }
}

template <class AnInstruction, class Visit>
void for_each_written(AnInstruction& instruction, const Visit& visit) {
  for (auto& slot : std::span(instruction.results).first(instruction.result_count)) visit(slot);
}

/// Positions in the code that enclose every use of a register, and all that lies between them.
struct Lifetime {
  std::uint32_t first = ~0U;
  std::uint32_t last = 0;
  bool is_read_first = false;  ///< On some path, before it has been written.

  void include(std::uint32_t position) {
    first = std::min(first, position);
    last = std::max(last, position);
  }
};

/// By register. Only the operands of instructions count, and not those of calls or fragments.
std::vector<Lifetime> lifetimes_in(const Function& function);

}  // namespace sim
