/// @file
/// Chapter 18's instructions, on patches of 16 x 16 cells. A patch is spread over the registers of
/// a warp, so all 32 lanes call the functions on patches together. Blocks have one dimension.
#pragma once

#include "packs.hpp"

constexpr int patch_side = 16;
constexpr int cells_per_lane = patch_side * patch_side / warp_size;

/// A patch of halves, two in each word.
struct Factor {
  unsigned words[cells_per_lane / 2];
};

/// A patch of floats. A lane's cell `cell` lies in row `row_of(cell)` and column `col_of(cell)`.
struct Sums {
  float cells[cells_per_lane];

  /// 0 for a cell in the upper of the lane's two rows, and 1 for one in the lower.
  __device__ __forceinline__ static int which_row(int cell) { return cell / 2 % 2; }
  __device__ __forceinline__ static int row_of(int cell) {
    return threadIdx.x % warp_size / 4 + which_row(cell) * 8;
  }
  __device__ __forceinline__ static int col_of(int cell) {
    return threadIdx.x % 4 * 2 + cell % 2 + cell / 4 * 8;
  }
};

/// Halves in shared memory. The packs of each row are swizzled, so that neither a row of packs nor
/// a column of eight has two in the same banks.
template <int rows, int cols>
struct Tile {
  static_assert(cols % 64 == 0, "A row must span all the banks");
  Pack packs[rows][cols / pack_size];

  /// The address in shared memory of the pack that starts at this cell.
  __device__ __forceinline__ unsigned address(int row, int col) const {
    return __cvta_generic_to_shared(&packs[row][(col / pack_size) ^ (row % 8)]);
  }

  /// Starts to copy a pack to this cell. If `is_real` is false, it reads nothing and writes zeros.
  __device__ __forceinline__ void start_copy(int row, int col, const half* source,
                                             bool is_real = true) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address(row, col)),
                 "l"(source), "r"(is_real ? 16 : 0)
                 : "memory");
  }

  /// The patch with this corner, as a left factor.
  __device__ __forceinline__ Factor left(int row, int col) const {
    const int lane = threadIdx.x % warp_size;
    return load(address(row + lane % 16, col + lane / 16 * 8));
  }

  /// As a right factor, if each row of the tile makes a column of the product.
  __device__ __forceinline__ Factor right_from_rows(int row, int col) const {
    const int lane = threadIdx.x % warp_size;
    return load(address(row + lane / 16 * 8 + lane % 8, col + lane / 8 % 2 * 8));
  }

  /// As a right factor, if each column of the tile makes a column of the product.
  __device__ __forceinline__ Factor right_from_cols(int row, int col) const {
    const int lane = threadIdx.x % warp_size;
    Factor f;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.words[0]), "=r"(f.words[1]), "=r"(f.words[2]), "=r"(f.words[3])
                 : "r"(address(row + lane % 16, col + lane / 16 * 8))
                 : "memory");
    return f;
  }

 private:
  __device__ __forceinline__ static Factor load(unsigned lanes_row) {
    Factor f;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.words[0]), "=r"(f.words[1]), "=r"(f.words[2]), "=r"(f.words[3])
                 : "r"(lanes_row)
                 : "memory");
    return f;
  }
};

/// Waits for all the copies that this thread has started. Those of other threads need a barrier
/// too.
__device__ __forceinline__ void wait_for_copies() {
  asm volatile("cp.async.wait_all;" ::: "memory");
}

/// Adds the product of two patches to `sums`. One `mma.sync` makes 8 of the 16 columns.
__device__ __forceinline__ void multiply_add(Sums& sums, const Factor& left, const Factor& right) {
#pragma unroll
  for (int side = 0; side < 2; ++side) {
    float* cells = &sums.cells[4 * side];
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(cells[0]), "+f"(cells[1]), "+f"(cells[2]), "+f"(cells[3])
        : "r"(left.words[0]), "r"(left.words[1]), "r"(left.words[2]), "r"(left.words[3]),
          "r"(right.words[2 * side]), "r"(right.words[2 * side + 1]));
  }
}

/// The same cells as halves, to be the left factor of another product. None changes its lane.
__device__ __forceinline__ Factor as_left(const Sums& sums) {
  Factor factor;
#pragma unroll
  for (int word = 0; word < cells_per_lane / 2; ++word) {
    const half2 pair = __floats2half2_rn(sums.cells[2 * word], sums.cells[2 * word + 1]);
    memcpy(&factor.words[word], static_cast<const void*>(&pair), sizeof pair);
  }
  return factor;
}

/// 2 to the power of `x` in one instruction. `exp2f` spends three more on results below 1e-38.
__device__ __forceinline__ float fast_exp2(float x) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
  return power;
}
