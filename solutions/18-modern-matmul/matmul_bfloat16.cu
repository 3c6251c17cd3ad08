// Adds a product of bfloat16 matrices to c. The old cells come through shared memory and are added
// in float, so that each result is rounded only once.
#include <cuda_bf16.h>

#include "../../solutions/18-modern-matmul/pipeline.hpp"

using Shared = StagesThenResults<nv_bfloat162>;

__device__ void mma_bfloat16(float4& sums, uint4 a, uint2 b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

// Fills the tile with the cells of c, and with zeros beyond its edges.
__device__ void load_old_cells(ResultTile<nv_bfloat162>& tile, const nv_bfloat16* c, int m, int n) {
  constexpr int chunk_cells = sizeof(Chunk) / sizeof(nv_bfloat16);
  constexpr int row_chunks = tile_cols / chunk_cells;
  const int col = threadIdx.x % row_chunks * chunk_cells;
  for (int row = threadIdx.x / row_chunks; row < tile_rows; row += block_size / row_chunks) {
    const bool is_inside = first_row() + row < m && first_col() + col < n;
    const nv_bfloat16* from = &c[(first_row() + row) * n + first_col() + col];
    start_copy(reinterpret_cast<Chunk*>(&tile.at(row, col)), reinterpret_cast<const Chunk*>(from),
               is_inside);
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

__global__ void multiply(const nv_bfloat16* a, const nv_bfloat16* b, nv_bfloat16* c, int m, int n,
                         int k) {
  Shared& shared = shared_as<Shared>();
  Sums<float4> sums = {};
  add_product<mma_bfloat16>(sums, shared.stages, band_of(a, m, k, first_row()),
                            band_of(b, n, k, first_col()));
  load_old_cells(shared.results, c, m, n);
  for_each_pair(sums, [&](int row, int col, float left, float right) {
    nv_bfloat162& pair = shared.results.at(row, col);
    const float2 old = __bfloat1622float2(pair);
    pair = __floats2bfloat162_rn(old.x + left, old.y + right);
  });
  __syncthreads();
  shared.results.copy_to(c, m, n);
}

void matmul_bfloat16(const nv_bfloat16* a, const nv_bfloat16* b, nv_bfloat16* c, int m, int n,
                     int k) {
  launch_with_shared<Shared>(multiply, tiles_of(m, n), a, b, c, m, n, k);
}
