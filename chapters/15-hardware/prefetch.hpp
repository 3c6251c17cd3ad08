/// @file
/// Prefetching with any toolkit and on any system. An answer may use it, and need not.
#pragma once

#include <cstddef>

#include "../cuda_check.hpp"

/// Queues a move of managed pages to a device, or to the host if `destination` is
/// `cudaCpuDeviceId`. It does nothing where pages cannot move on demand, as under Windows.
inline void prefetch(const void* first, std::size_t bytes, int destination) {
  int device = 0;
  int pages_can_move = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&pages_can_move, cudaDevAttrConcurrentManagedAccess, device));
  if (!pages_can_move) return;
#if CUDART_VERSION >= 13000
  const bool is_host = destination == cudaCpuDeviceId;
  const cudaMemLocation place{is_host ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                              is_host ? 0 : destination};
  CUDA_CHECK(cudaMemPrefetchAsync(first, bytes, place, /*flags=*/0));
#else
  CUDA_CHECK(cudaMemPrefetchAsync(first, bytes, destination));
#endif
}
