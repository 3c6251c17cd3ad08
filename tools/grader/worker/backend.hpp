/// @file
/// What differs between the worker for the simulator and the worker for a GPU.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <vector>

#include "grader/worker/protocol.hpp"

namespace harness::backend {

/// Gets ready to load the answer. None of its code runs yet.
cudaError_t start(const char* module_path);
/// False if the answer cannot be loaded, having said why.
bool load(const char* module_path);
/// Calls the answer, and returns the last error that it left.
cudaError_t call(const std::vector<std::uint64_t>& arguments);

/// Pageable memory of the answer's process, whose copies may not touch `margin` bytes at each end.
void* allocate_on_host(std::size_t bytes, std::size_t margin);
void free_on_host(void* start);
/// Between the worker's own memory and an allocation, which counts as the device's side.
cudaError_t copy(const Allocation& allocation, void* to, const void* from, std::size_t bytes,
                 cudaMemcpyKind direction);

/// The size of the guard band on each side of a device allocation.
std::size_t guard_bytes();

void name(const void* device, const Allocation& allocation);
void mark_unset(const void* device);
void before_call(const Request& request);
void after_call();
void report_writer(const void* address);

/// Prints the device's architecture, such as 90, and returns an exit status.
int probe();

}  // namespace harness::backend
