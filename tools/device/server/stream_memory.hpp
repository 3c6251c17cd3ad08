/// @file
/// Releases, and memory whose life is part of a stream's or a graph's order.
#pragma once

#include "server/runtime.hpp"

namespace sim {

/// Reports a pointer that cannot be freed by such a call, and fails the call.
Allocation& allocation_to_free(Runtime& runtime, void* pointer, bool is_pinned);
void free_in_order(Runtime& runtime, void* pointer, const Operation& operation);

/// The memory gets its address now, and counts as freed until the node runs.
Work allocation_node(Runtime& runtime, std::uint64_t bytes);
Work free_node(Runtime& runtime, void* pointer);
void run_allocation_node(Runtime& runtime, Allocation& allocation, const Operation& operation);

}  // namespace sim
