/// @file
/// What the decoders of instructions that touch memory share.
#pragma once

#include "engine/decode/decoder.hpp"
#include "engine/observer.hpp"

namespace sim {

void emit_fence(Decoder& decoder, Fence fence);
void emit_async_step(Decoder& decoder, AsyncStep step, std::uint64_t groups_left = 0);
void skip_cache_hints(Decoder& decoder);
const ptx::Operand& address_operand(Decoder& decoder, std::size_t index);
/// An address less its constant offset.
Source base_of(Decoder& decoder, const ptx::Operand& address, Space space);
/// Makes `instruction` an access to so many elements of its type.
void describe_access(Instruction& instruction, AccessKind kind, Space space, std::uint64_t offset,
                     std::size_t elements);

}  // namespace sim
