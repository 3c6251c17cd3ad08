/// @file
/// What each kind of machine instruction uses.
#pragma once

#include "timing/machine_code.hpp"

namespace sim::timing {

/// @param spaced_words each with a space on both sides
inline bool is_among(std::string_view word, std::string_view spaced_words) {
  return spaced_words.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

/// Fills in all that follows from `opcode`.
void classify(MachineInstruction& instruction);

}  // namespace sim::timing
