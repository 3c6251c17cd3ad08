// Multiplies halves on tensor cores. While the warps multiply the slices in one stage, the copies
// of the next pass fill the other.
// Task: chapters/18-modern-matmul/matmul_async/task.hpp
#include <cuda_pipeline_primitives.h>
#include <mma.h>

#include "../../chapters/18-modern-matmul/tiles.hpp"

namespace wmma = nvcuda::wmma;

constexpr int stages = 2;
constexpr int side = 16;  // Of a fragment.
constexpr int fragments = square_size / side;
constexpr int chunk_cells = sizeof(Chunk) / sizeof(half);

using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>[fragments][fragments];

struct Shared {
  Stage<PaddedSlice> stage[stages];
  float results[warps][side][side];
};

// Starts a copy of one chunk. If it is not inside, nothing is read, and zeros arrive.
__device__ void start_copy(Chunk* to, const Chunk* from, bool is_inside) {
  // TODO: one cp.async of 16 bytes.
}

// Four neighbouring threads copy one row.
template <class Slice>
__device__ void start_slice(Slice& slice, Band band, int pass) {
  // TODO: start this thread's copies, with zeros for the chunks that lie outside the band.
}

__device__ void start_pass(Stage<PaddedSlice>& stage, Band a, Band b, int pass) {
  // TODO: start both slices, and commit the copies as one group.
}

template <class Fragment, class Slice>
__device__ void load_fragment(Fragment& fragment, Slice& slice, int row, int chunk) {
  const half* corner = reinterpret_cast<half*>(&slice.at(row, chunk));
  wmma::load_matrix_sync(fragment, corner, Slice::stride * chunk_cells);
}

// Adds the product of a stage's slices to the warp's square.
__device__ void multiply_stage(Sums& sums, Stage<PaddedSlice>& stage) {
  for (int chunk = 0; chunk < slice_chunks; chunk += side / chunk_cells) {
    wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> from_a[fragments];
    wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::col_major> from_b[fragments];
    for (int index = 0; index < fragments; ++index) {
      load_fragment(from_a[index], stage.a, warp_row() + index * side, chunk);
      load_fragment(from_b[index], stage.b, warp_col() + index * side, chunk);
    }
    for (int down = 0; down < fragments; ++down) {
      for (int across = 0; across < fragments; ++across) {
        wmma::mma_sync(sums[down][across], from_a[down], from_b[across], sums[down][across]);
      }
    }
  }
}

// Each fragment passes through `results`, which is the warp's own.
__device__ void store_square(Sums& sums, float (&results)[side][side], half* c, int m, int n) {
#pragma unroll
  for (int down = 0; down < fragments; ++down) {
#pragma unroll
    for (int across = 0; across < fragments; ++across) {
      wmma::store_matrix_sync(results[0], sums[down][across], side, wmma::mem_row_major);
      __syncwarp();
      for (int cell = threadIdx.x % warp_size; cell < side * side; cell += warp_size) {
        const int row = first_row() + warp_row() + down * side + cell / side;
        const int col = first_col() + warp_col() + across * side + cell % side;
        if (row < m && col < n) c[row * n + col] = __float2half(results[cell / side][cell % side]);
      }
      __syncwarp();
    }
  }
}

__global__ void multiply(const half* a, const half* b, half* c, int m, int n, int k) {
  Shared& shared = shared_as<Shared>();
  Sums sums;
  for (auto& row : sums) {
    for (auto& fragment : row) wmma::fill_fragment(fragment, 0.0F);
  }

  // TODO: get the block's bands of a and b from band_of.
  // TODO: start pass 0. In each pass, wait for its copies, start those of the next pass, and call
  // multiply_stage.

  store_square(sums, shared.results[threadIdx.x / warp_size], c, m, n);
}

void matmul_async(const half* a, const half* b, half* c, int m, int n, int k) {
  launch_with_shared<Shared>(multiply, tiles_of(m, n), a, b, c, m, n, k);
}
