/// @file
/// Barriers that live in shared memory, behind `cuda::barrier` and a block's `cuda::pipeline`.
#pragma once

#include "engine/decode/decoder.hpp"

namespace sim {

void decode_mbarrier(Decoder& decoder);
/// `cp.async.mbarrier.arrive`, once `async` and `mbarrier` are taken.
void decode_arrival_of_copies(Decoder& decoder);

}  // namespace sim
