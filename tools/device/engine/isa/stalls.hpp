/// @file
/// Tells a wait that can never end from one that is only long.
#pragma once

#include "engine/async_proxy.hpp"

namespace sim {

[[noreturn]] void stop_for(const AsyncMisuse& misuse);

/// Lanes have once more waited in vain. Stops the kernel if all threads that could end the wait
/// have long been waiting too.
/// @param stall what to report then
void note_stall(Warp& warp, Lanes lanes, const AsyncMisuse& stall);
/// Something has happened that may end a wait in this block.
void note_progress(Block& block);

}  // namespace sim
