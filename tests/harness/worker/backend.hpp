/// @file
/// What differs between the worker for the simulator and the worker for a GPU.
#pragma once

#include <cstddef>

#include "harness/worker/protocol.hpp"

namespace harness::backend {

/// The size of the guard band on each side of a device allocation.
std::size_t guard_bytes();

void name(const void* device, const Allocation& allocation);
void bound(const void* host, std::size_t bytes);
void mark_unset(const void* device);
void before_call(const Request& request);
void after_call();
void report_writer(const void* address);

/// Prints the device's architecture, such as 90, and returns an exit status.
int probe();

}  // namespace harness::backend
