/// @file
/// The extents of the host's buffers, so that a copy which overruns one is caught before it does
/// harm.
#pragma once

#include <cstdint>

#include "runtime/protocol.hpp"

namespace sim {

Room room_at(std::uint64_t address, std::uint64_t wanted_bytes);
/// Makes a part of a heap block count as a block of its own, until the whole is freed.
void list_inner_block(std::uint64_t address, std::uint64_t bytes);

}  // namespace sim
