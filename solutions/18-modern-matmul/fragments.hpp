/// @file
/// The fragments of matmul_mma, for the solutions after it.
#pragma once

#include "../../chapters/18-modern-matmul/tiles.hpp"

constexpr int mma_rows = 16;
constexpr int mma_cols = 8;
constexpr int step_chunks = 2;  // The depth of one instruction.
constexpr int fragments_down = square_size / mma_rows;
constexpr int fragments_across = square_size / mma_cols;

// A lane's part of the factors that its warp needs for one step along k.
struct Fragments {
  uint4 a[fragments_down];
  uint2 b[fragments_across];
};

// Lanes 0 to 7 name the rows of the first matrix, lanes 8 to 15 those of the second, and so on.
inline __device__ uint4 load_four_matrices(const Chunk* row) {
  const unsigned address = __cvta_generic_to_shared(row);
  uint4 parts;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(parts.x), "=r"(parts.y), "=r"(parts.z), "=r"(parts.w)
               : "r"(address)
               : "memory");
  return parts;
}

inline __device__ void mma_halves(float4& sums, uint4 a, uint2 b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

// A load takes 16 rows of two chunks. The four matrices of a go down and then across, to make one
// fragment. Those of b go across and then down, to make two.
template <class Slices>
__device__ Fragments load_fragments(Slices& stage, int step) {
  const unsigned lane = threadIdx.x % warp_size;
  const int row_in_a = warp_row() + lane % 16;
  const int chunk_in_a = step * step_chunks + lane / 16;
  const int row_in_b = warp_col() + lane / 16 * 8 + lane % 8;
  const int chunk_in_b = step * step_chunks + lane / 8 % 2;
  Fragments fragments;
#pragma unroll
  for (int index = 0; index < fragments_down; ++index) {
    fragments.a[index] = load_four_matrices(&stage.a.at(row_in_a + index * mma_rows, chunk_in_a));
    const uint4 from_b = load_four_matrices(&stage.b.at(row_in_b + index * mma_rows, chunk_in_b));
    fragments.b[2 * index] = {from_b.x, from_b.y};
    fragments.b[2 * index + 1] = {from_b.z, from_b.w};
  }
  return fragments;
}

/// A lane's part of its warp's square: `Sums<float4>` or `Sums<int4>`.
template <class Four>
using Sums = Four[fragments_down][fragments_across];

/// One step along k. `mma` is a function like `mma_halves`.
template <auto mma, class Four>
__device__ void multiply_fragments(Sums<Four>& sums, const Fragments& fragments) {
#pragma unroll
  for (int down = 0; down < fragments_down; ++down) {
#pragma unroll
    for (int across = 0; across < fragments_across; ++across) {
      mma(sums[down][across], fragments.a[down], fragments.b[across]);
    }
  }
}

/// Calls `visit(row, col, left, right)` for each pair of the lane's sums. They are those of the
/// columns `col` and `col + 1`. The row and the column are counted in the block's tile.
template <class Four, class Visit>
__device__ void for_each_pair(Sums<Four>& sums, Visit visit) {
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int down = 0; down < fragments_down; ++down) {
#pragma unroll
    for (int across = 0; across < fragments_across; ++across) {
      const int row = warp_row() + down * mma_rows + lane / 4;
      const int col = warp_col() + across * mma_cols + lane % 4 * 2;
      Four& four = sums[down][across];
      visit(row, col, four.x, four.y);
      visit(row + mma_rows / 2, col, four.z, four.w);
    }
  }
}
