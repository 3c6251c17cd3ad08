/// @file
/// `wgmma`: a product that four neighbouring warps make together, from tiles in shared memory.
#pragma once

#include "engine/decode/decoder.hpp"

namespace sim {

void decode_wgmma(Decoder& decoder);

}  // namespace sim
