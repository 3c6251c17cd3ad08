/// @file
/// Decodes the bulk copies of `sm_90`, which the Tensor Memory Accelerator carries out.
#pragma once

#include "engine/decode/decoder.hpp"

namespace sim {

/// `cp.async.bulk` and `cp.reduce.async.bulk`, once `async` and `bulk` are taken.
void decode_bulk_copy(Decoder& decoder);

}  // namespace sim
