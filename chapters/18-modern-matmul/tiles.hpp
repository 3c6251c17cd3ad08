/// @file
/// How this chapter's products divide their work. An answer may use it, and need not.
#pragma once

#include <cuda_fp16.h>

#include "../cuda_check.hpp"

constexpr int warp_size = 32;

/// A block owns a tile of c, and each of its eight warps a square in that.
constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int square_size = 64;
constexpr int warps_across = tile_cols / square_size;
constexpr int warps = tile_rows / square_size * warps_across;
constexpr int block_size = warps * warp_size;

/// Factors move 16 bytes at a time, whatever the type of their cells.
using Chunk = uint4;
/// A pass takes a slice of each factor, which has this many chunks in a row.
constexpr int slice_chunks = 4;

inline __host__ __device__ int divide_up(int total, int part) { return (total + part - 1) / part; }

/// The grid, with a block for each tile. x runs down c, so that neighbouring blocks ask the L2
/// cache for the same slices of b, which are the larger ones.
inline dim3 tiles_of(int m, int n) {
  return dim3(divide_up(m, tile_rows), divide_up(n, tile_cols));
}

/// Where the block's tile starts in c.
inline __device__ int first_row() { return blockIdx.x * tile_rows; }
inline __device__ int first_col() { return blockIdx.y * tile_cols; }

/// Where the warp's square starts in the tile.
inline __device__ int warp_row() { return threadIdx.x / warp_size / warps_across * square_size; }
inline __device__ int warp_col() { return threadIdx.x / warp_size % warps_across * square_size; }

/// The part of a factor that a block works on.
struct Band {
  const Chunk* chunks;
  int rows;    ///< Those that are left in the factor, which may be fewer than a slice has.
  int length;  ///< The chunks to use in each row.
  int stride;  ///< The chunks from one row to the next.
};

/// The band that starts at row `first` of a factor with `rows` rows of `k` cells.
template <class Cell>
__device__ Band band_of(const Cell* factor, int rows, int k, int first) {
  const int row_chunks = k * sizeof(Cell) / sizeof(Chunk);
  return {reinterpret_cast<const Chunk*>(factor) + first * row_chunks, rows - first, row_chunks,
          row_chunks};
}

/// A slice in shared memory. A spare chunk in each row puts eight rows into different banks.
template <int Rows>
struct PaddedSlice {
  static constexpr int rows = Rows;
  static constexpr int stride = slice_chunks + 1;
  Chunk chunks[rows][stride];

  __device__ Chunk& at(int row, int chunk) { return chunks[row][chunk]; }
};

/// Room for one pass: `Stage<PaddedSlice>`.
template <template <int> class Slice>
struct Stage {
  Slice<tile_rows> a;
  Slice<tile_cols> b;
};

/// The block's dynamic shared memory, seen as a `Layout`.
template <class Layout>
__device__ Layout& shared_as() {
  extern __shared__ __align__(128) Chunk shared_chunks[];
  return *reinterpret_cast<Layout*>(shared_chunks);
}

/// Launches a kernel whose blocks each have a `Layout` in shared memory, which may pass 48 KB.
template <class Layout, class Kernel, class... Arguments>
void launch_with_shared(Kernel kernel, dim3 grid, Arguments... arguments) {
  CUDA_CHECK(
      cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Layout)));
  kernel<<<grid, block_size, sizeof(Layout)>>>(arguments...);
  CUDA_CHECK(cudaGetLastError());
}

/// A tile of 16-bit results on its way from the warps' registers to c. Its rows are padded too.
template <class Pair>
struct ResultTile {
  static constexpr int chunk_cells = 8;
  alignas(Chunk) Pair pairs[tile_rows][(tile_cols + chunk_cells) / 2];

  /// The cells in the even column `col` and in the next.
  __device__ Pair& at(int row, int col) { return pairs[row][col / 2]; }

  /// The whole block copies the part that lies inside c. Call it after a barrier.
  template <class Cell>
  __device__ void copy_to(Cell* c, int m, int n) {
    constexpr int row_chunks = tile_cols / chunk_cells;
    const int col = threadIdx.x % row_chunks * chunk_cells;
    if (first_col() + col >= n) return;
    const int rows = min(tile_rows, m - first_row());
    for (int row = threadIdx.x / row_chunks; row < rows; row += block_size / row_chunks) {
      Cell* to = &c[(first_row() + row) * n + first_col() + col];
      *reinterpret_cast<Chunk*>(to) = *reinterpret_cast<Chunk*>(&at(row, col));
    }
  }
};
