/// @file
/// Barriers that live in shared memory, behind `cuda::barrier` and a block's `cuda::pipeline`.
#pragma once

#include "engine/decode/decoder.hpp"
#include "engine/observer.hpp"

namespace sim {

void decode_mbarrier(Decoder& decoder);
/// `cp.async.mbarrier.arrive`, once `async` and `mbarrier` are taken.
void decode_arrival_of_copies(Decoder& decoder);

/// Makes `piece` count the bytes of a bulk copy at the barrier with this shared address.
void describe_delivery(Instruction& piece, Source barrier, Source bytes);
/// The present phase of the barrier at a shared address.
BarrierPhase phase_at(Warp& warp, unsigned lane, std::uint64_t address);
/// Whether any barrier has bytes of bulk copies in a phase that nobody has seen end.
bool has_unawaited_bytes(const Block& block);

}  // namespace sim
