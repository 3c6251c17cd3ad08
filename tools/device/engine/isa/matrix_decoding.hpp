/// @file
/// What the decoders of tensor-core instructions share.
#pragma once

#include "engine/decode/decoder.hpp"
#include "engine/isa/matrix_layouts.hpp"

namespace sim {

MatrixShape take_matrix_shape(Decoder& decoder);
/// The next type among the modifiers. tf32 comes as f32.
Type take_cell_type(Decoder& decoder);

std::vector<Slot> spare_slots(Decoder& decoder, unsigned count);
/// The registers of an operand that holds a fragment.
std::vector<Slot> fragment_sources(Decoder& decoder, std::size_t index,
                                   const FragmentLayout& layout);
/// Copies `slots` to the first operand. `wmma` repeats a half fragment until it fills eight
/// registers.
void emit_fragment_result(Decoder& decoder, std::span<const Slot> slots);

Instruction& emit_matrix_collective(Decoder& decoder, Collective work,
                                    std::vector<Source> sources = {});
Instruction& emit_matrix_operation(Decoder& decoder, Collective work, MatrixOperation operation);

/// `wmma.load` and `wmma.store`, once that word is taken.
void decode_tile_access(Decoder& decoder, AccessKind kind);
void decode_matrix_rows(Decoder& decoder);
void decode_move_matrix(Decoder& decoder);

}  // namespace sim
