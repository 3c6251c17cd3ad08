/// @file
/// Calls and returns of device functions.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// Brings lanes into a frame, with all their registers and locals unset.
void enter_frame(Warp& warp, Frame& frame, Lanes lanes);
/// Takes `path`, which is at a call, to the start of the function at `address`.
Path call_function(Warp& warp, const Path& path, std::uint64_t address);
/// Takes `path`, which is at a `ret`, to just after the call.
Path return_from_function(Warp& warp, const Path& path);
/// Takes the lanes of `path` out of all their frames, for good.
void exit_lanes(Warp& warp, const Path& path);

}  // namespace sim
