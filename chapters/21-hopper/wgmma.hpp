/// @file
/// Matrix products by a warpgroup. All of its 128 threads call these functions together.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

#include "mbarrier.hpp"

/// Tells wgmma where a factor lies. Its tile has rows of 64 halves, is swizzled by 128 bytes and
/// starts at a multiple of 1,024 bytes. `corner` is `&tile[row][step]`, as if there were no
/// swizzle, where `row` is a multiple of 8 and `step` of 16.
__device__ __forceinline__ std::uint64_t describe_tile(const half* corner) {
  // Addresses and distances are in units of 16 bytes.
  constexpr std::uint64_t eight_rows = 8 * 128 / 16;
  constexpr std::uint64_t swizzle_128_bytes = 1;
  const std::uint64_t start = shared_address(corner) / 16 % (1 << 14);
  return start | eight_rows << 32 | swizzle_128_bytes << 62;
}

// The five numbers that end each instruction say: add to the sums, negate neither factor, and
// transpose neither.
#define SUMS_4(at) "+f"(sums[at]), "+f"(sums[(at) + 1]), "+f"(sums[(at) + 2]), "+f"(sums[(at) + 3])
#define SUMS_16(at) SUMS_4(at), SUMS_4((at) + 4), SUMS_4((at) + 8), SUMS_4((at) + 12)
#define SUMS_32(at) SUMS_16(at), SUMS_16((at) + 16)

/// Starts to add, to 64 x 128 sums, the product of 64 rows of `a` and the transpose of 128 rows of
/// `b`, 16 steps deep. Both come from `describe_tile`.
__device__ __forceinline__ void wgmma(float (&sums)[64], std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
      "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, 1, 1, 1, 0, 0;"
      : SUMS_32(0), SUMS_32(32)
      : "l"(a), "l"(b)
      : "memory");
}

/// The same for 64 x 256 sums, with 256 rows of `b`.
__device__ __forceinline__ void wgmma(float (&sums)[128], std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
      "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, "
      "%87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, "
      "%103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, "
      "%117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
      "}, %128, %129, 1, 1, 1, 0, 0;"
      : SUMS_32(0), SUMS_32(32), SUMS_32(64), SUMS_32(96)
      : "l"(a), "l"(b)
      : "memory");
}

#undef SUMS_32
#undef SUMS_16
#undef SUMS_4

/// Emits nothing. The compiler does not know that wgmma works on after its instruction, and this
/// stops it from moving a use of the sums across a fence or a wait.
template <int Count>
__device__ __forceinline__ void hold_in_place(float (&sums)[Count]) {
#pragma unroll
  for (int index = 0; index < Count; ++index) asm volatile("" : "+f"(sums[index]) : : "memory");
}

/// Hands the sums to the tensor cores. It comes before each batch of wgmma calls.
template <int Count>
__device__ __forceinline__ void wgmma_fence(float (&sums)[Count]) {
  hold_in_place(sums);
  asm volatile("wgmma.fence.sync.aligned;" : : : "memory");
}

/// Makes a group of the products that were started since the last commit.
__device__ __forceinline__ void wgmma_commit() {
  asm volatile("wgmma.commit_group.sync.aligned;" : : : "memory");
}

/// Waits until all but the newest `Pending` groups have read their tiles and written their sums.
template <int Pending, int Count>
__device__ __forceinline__ void wgmma_wait(float (&sums)[Count]) {
  asm volatile("wgmma.wait_group.sync.aligned %0;" : : "n"(Pending) : "memory");
  hold_in_place(sums);
}
