// wgmma and bulk copies.
#pragma once

#include <cstdint>

#include "measure.cuh"

constexpr int warpgroup_threads = 4 * lanes;
constexpr int product_cols = 128;

#define FOUR(at) "+f"(sums[at]), "+f"(sums[(at) + 1]), "+f"(sums[(at) + 2]), "+f"(sums[(at) + 3])
#define SIXTEEN(at) FOUR(at), FOUR((at) + 4), FOUR((at) + 8), FOUR((at) + 12)
#define ALL_SUMS SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)

// The product is so wide that shared memory keeps up with it. All cells are zeros.
template <int products_between_waits>
__global__ void multiply(int rounds, unsigned* pool) {
  constexpr int tile_words = product_cols * 128 / sizeof(unsigned);
  __shared__ alignas(1024) unsigned tile[tile_words];
  for (int at = threadIdx.x; at < tile_words; at += blockDim.x) tile[at] = pool[at];
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  const std::uint64_t swizzled_rows = std::uint64_t{1} << 62 | std::uint64_t{1024 / 16} << 32;
  const std::uint64_t descriptor = swizzled_rows | (__cvta_generic_to_shared(tile) & 0x3ffff) / 16;
  float sums[product_cols / 2] = {};
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    asm volatile("wgmma.fence.sync.aligned;" : ALL_SUMS);
#pragma unroll
    for (int product = 0; product < products_between_waits; ++product) {
      asm volatile(
          "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, "
          "%8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, "
          "%26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, "
          "%43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, "
          "%60, %61, %62, %63}, %64, %64, 1, 1, 1, 0, 0;"
          : ALL_SUMS
          : "l"(descriptor));
    }
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" : ALL_SUMS);
  }
  if (rounds >= 0) return;
  // Never reached, but the compiler must keep the work for it.
  for (const float sum : sums) atomicAdd(reinterpret_cast<float*>(pool), sum);
}

inline void measure_warpgroups(const Card& card) {
  constexpr int batch = 16;
  constexpr int warpgroups = 2;
  const auto busy = [&](int rounds) {
    multiply<batch><<<1, warpgroups * warpgroup_threads>>>(rounds, card.pool);
  };
  const double product = cycles_for_each(card, 500, busy) / batch / warpgroups;
  print("warpgroup_interval", product / product_cols);
  const auto alone = [&](int rounds) { multiply<1><<<1, warpgroup_threads>>>(rounds, card.pool); };
  print("warpgroup_latency", cycles_for_each(card, 5000, alone) - product);
}

// One line, from the L2 cache. A copy that failed to come would end the benchmark, not hang it.
__global__ void copy_in_turn(int rounds, const unsigned* pool) {
  __shared__ alignas(128) unsigned line[lanes];
  __shared__ std::uint64_t landed;
  const auto barrier = static_cast<unsigned>(__cvta_generic_to_shared(&landed));
  const auto to = static_cast<unsigned>(__cvta_generic_to_shared(line));
  asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" ::"r"(barrier) : "memory");
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared.b64 _, [%0], 128;"
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 128, "
        "[%0];" ::"r"(barrier),
        "r"(to), "l"(pool + round % 256 * lanes)
        : "memory");
    for (int has_landed = 0, tries = 0; has_landed == 0; ++tries) {
      if (tries == 1000) __trap();
      asm volatile(
          "{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
          : "=r"(has_landed)
          : "r"(barrier), "r"(round % 2)
          : "memory");
    }
  }
}

inline void measure_bulk_copies(const Card& card) {
  const auto run = [&](int rounds) { copy_in_turn<<<1, 1>>>(rounds, card.pool); };
  print("bulk_latency", cycles_for_each(card, 2000, run));
}
