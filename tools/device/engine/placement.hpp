/// @file
/// Finds where the lanes of a memory instruction point, and keeps them inside their arrays.
#pragma once

#include <span>

#include "engine/observer.hpp"

namespace sim {

/// Tells the observers of an access, and has `move` carry it out. The address is the first source
/// plus `offset`. Lanes that are refused get zeros as their results.
/// @throws KernelStop where a GPU would fault too
void carry_out_access(Warp& warp, const Instruction& instruction, Lanes lanes, Mover move);
/// The same for `Operator::load_words` and `Operator::store_words`.
void carry_out_load_of_words(Warp& warp, const Instruction& instruction, Lanes lanes);
void carry_out_store_of_words(Warp& warp, const Instruction& instruction, Lanes lanes);

/// The bytes from a generic address to the end of its array, as one lane sees them. Empty if it
/// points to none. For the arguments of `printf` and the like, of which no observer is told.
std::span<const std::uint8_t> bytes_from(Warp& warp, unsigned lane, std::uint64_t address);

}  // namespace sim
