/// @file
/// The extents of the host's buffers, so that a copy which overruns one is caught before it does
/// harm.
#pragma once

#include <cstdint>
#include <optional>

namespace sim {

/// The bytes from `address` to the end of the `malloc` or `new` block that it points into.
std::optional<std::uint64_t> room_on_heap(std::uint64_t address);
/// Makes a part of a heap block count as a block of its own, until the whole is freed.
void list_inner_block(std::uint64_t address, std::uint64_t bytes);
/// The bytes from `address` to the end of the stack frame that it points into.
std::optional<std::uint64_t> room_on_stack(std::uint64_t address);

}  // namespace sim
