/// @file
/// A barrier in shared memory that counts arrivals and bytes.
#pragma once

#include <cstdint>

struct Mbarrier {
  std::uint64_t state;
};

/// PTX names a place in shared memory by a 32-bit offset.
__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// Starts phase 0. A phase ends after this many arrivals, once all the bytes it expects have come.
__device__ __forceinline__ void mbarrier_init(Mbarrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
               :
               : "r"(shared_address(&barrier)), "r"(arrivals)
               : "memory");
}

/// Arrives, and does not wait.
__device__ __forceinline__ void mbarrier_arrive(Mbarrier& barrier) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
               :
               : "r"(shared_address(&barrier))
               : "memory");
}

/// Arrives at the barrier that lies at the same place in the cluster's block `rank`.
__device__ __forceinline__ void mbarrier_arrive_in_block(Mbarrier& barrier, int rank) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(address)
      : "r"(shared_address(&barrier)), "r"(rank));
  asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" : : "r"(address) : "memory");
}

/// Arrives, and makes the phase last until copies have delivered `bytes` more.
__device__ __forceinline__ void mbarrier_arrive_expect_tx(Mbarrier& barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
               :
               : "r"(shared_address(&barrier)), "r"(bytes)
               : "memory");
}

/// Says whether phase number `phase` has ended, after waiting a little for it. The barrier knows
/// only whether its phase is odd or even, so it must be in that phase or the next.
__device__ __forceinline__ bool mbarrier_try_wait(Mbarrier& barrier, int phase) {
  unsigned has_ended = 0;
  asm volatile(
      "{ .reg .pred ended;\n"
      "mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;\n"
      "selp.u32 %0, 1, 0, ended; }"
      : "=r"(has_ended)
      : "r"(shared_address(&barrier)), "r"(phase & 1)
      : "memory");
  return has_ended != 0;
}

/// Waits for as long as that takes.
__device__ __forceinline__ void mbarrier_wait(Mbarrier& barrier, int phase) {
  while (!mbarrier_try_wait(barrier, phase)) {
  }
}
