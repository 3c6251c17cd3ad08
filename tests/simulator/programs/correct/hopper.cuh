/// @file
/// What the programs with bulk copies and `wgmma` share.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include <cstdint>

// Macros, so that a finding names the line that uses them.
#define SHARED(pointer) static_cast<unsigned>(__cvta_generic_to_shared(pointer))
#define PTX(text, ...) asm volatile(text : : __VA_ARGS__ : "memory")
#define INIT(barrier, count) \
  PTX("mbarrier.init.shared.b64 [%0], %1;", "r"(SHARED(barrier)), "r"(count))
#define ARRIVE(barrier) PTX("mbarrier.arrive.shared.b64 _, [%0];", "r"(SHARED(barrier)))
#define EXPECT_BYTES(barrier, bytes) \
  PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;", "r"(SHARED(barrier)), "r"(int(bytes)))
#define WAIT(barrier, parity)                                                                     \
  PTX("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again; }", \
      "r"(SHARED(barrier)), "r"(parity))
#define PROXY_FENCE() PTX("fence.proxy.async;")
#define LOAD(to, from, bytes, barrier)                                                           \
  PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];", \
      "r"(SHARED(to)), "l"(from), "r"(int(bytes)), "r"(SHARED(barrier)))
#define LOAD_BOX(to, map, col, row, barrier)                                                    \
  PTX("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, " \
      "{%2, %3}], [%4];",                                                                       \
      "r"(SHARED(to)), "l"(map), "r"(col), "r"(row), "r"(SHARED(barrier)))
#define STORE(to, from, bytes)                                                                   \
  PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2; cp.async.bulk.commit_group;", \
      "l"(to), "r"(SHARED(from)), "r"(int(bytes)))
#define AWAIT_STORES(left) PTX("cp.async.bulk.wait_group.read %0;", "n"(left))

#define SUMS(sums) "+f"((sums)[0]), "+f"((sums)[1]), "+f"((sums)[2]), "+f"((sums)[3])
#define PRODUCT_FENCE(sums) asm volatile("wgmma.fence.sync.aligned;" : SUMS(sums) : : "memory")
/// Of 64 and of 8 rows of halves, each of 128 bytes and swizzled.
#define PRODUCT(sums, a, b)                                                                        \
  asm volatile(                                                                                    \
      "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;" \
      : SUMS(sums)                                                                                 \
      : "l"(describe(a)), "l"(describe(b))                                                         \
      : "memory")
#define COMMIT_AND_AWAIT(sums, left)                                                \
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned %4;" \
               : SUMS(sums)                                                         \
               : "n"(left)                                                          \
               : "memory")

__device__ inline uint64_t describe(const void* tile) {
  return (SHARED(tile) & 0x3ffff) >> 4 | uint64_t{1024 >> 4} << 32 | uint64_t{1} << 62;
}

/// For swizzled boxes of 64 columns.
inline CUtensorMap map_of(half* matrix, cuuint64_t rows, cuuint64_t cols, cuuint32_t box_rows) {
  const cuuint64_t sides[] = {cols, rows};
  const cuuint64_t strides[] = {cols * sizeof(half)};
  const cuuint32_t box[] = {64, box_rows};
  const cuuint32_t steps[] = {1, 1};
  CUtensorMap map{};
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, matrix, sides, strides, box,
                         steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}
