// Multiplies halves into a small matrix of floats. Several blocks share each tile: each sums one
// part of k, and adds its sums to c.
#include <algorithm>

#include "../../solutions/18-modern-matmul/pipeline.hpp"

// A shorter part would spend its time on filling the pipeline and on atomics.
constexpr int shortest_part = 8 * slice_chunks;

// The part of a band that belongs to this block.
__device__ Band own_part(Band band, int part_chunks) {
  const int first_chunk = blockIdx.z * part_chunks;
  band.chunks += first_chunk;
  band.length = min(part_chunks, band.length - first_chunk);
  return band;
}

__global__ void multiply(const half* a, const half* b, float* c, int m, int n, int k,
                         int part_chunks) {
  const Band band_a = own_part(band_of(a, m, k, first_row()), part_chunks);
  const Band band_b = own_part(band_of(b, n, k, first_col()), part_chunks);
  Sums<float4> sums = {};
  add_product<mma_halves>(sums, shared_as<Stages>(), band_a, band_b);
  for_each_pair(sums, [&](int row, int col, float left, float right) {
    if (first_row() + row >= m || first_col() + col >= n) return;
    float* pair = &c[(first_row() + row) * n + first_col() + col];
    atomicAdd(&pair[0], left);
    atomicAdd(&pair[1], right);
  });
}

int multiprocessor_count() {
  int device = 0;
  int count = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
  return count;
}

void matmul_split_k(const half* a, const half* b, float* c, int m, int n, int k) {
  // A multiprocessor holds one block. Rounding down leaves none waiting for a second turn.
  dim3 grid = tiles_of(m, n);
  const int tiles = grid.x * grid.y;
  const int wanted_parts = std::max(multiprocessor_count() / tiles, 1);
  const int row_chunks = k * sizeof(half) / sizeof(Chunk);
  const int part_passes = divide_up(row_chunks, wanted_parts * slice_chunks);
  const int part_chunks = std::max(part_passes * slice_chunks, shortest_part);
  grid.z = divide_up(row_chunks, part_chunks);

  CUDA_CHECK(cudaMemsetAsync(c, 0, sizeof(float) * m * n));
  launch_with_shared<Stages>(multiply, grid, a, b, c, m, n, k, part_chunks);
}
