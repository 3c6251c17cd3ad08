// Multiplies a matrix of halves by a vector. A warp sums one row, and each lane loads 16 bytes at a
// time.
#include <cuda_fp16.h>

#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int rows_per_block = 4;
constexpr int chunk_cells = 8;

// Its alignment lets the compiler load it with one instruction.
struct alignas(16) Chunk {
  half cells[chunk_cells];
};

__device__ float dot_product(Chunk left, Chunk right) {
  float sum = 0.0F;
  for (int cell = 0; cell < chunk_cells; ++cell) {
    sum += __half2float(left.cells[cell]) * __half2float(right.cells[cell]);
  }
  return sum;
}

__global__ void multiply(const Chunk* a, const Chunk* x, float* y, int m, int row_chunks) {
  const int lane = threadIdx.x;
  const int row = blockIdx.x * rows_per_block + threadIdx.y;
  if (row >= m) return;  // The whole warp leaves, so no shuffle misses a lane.

  float sum = 0.0F;
  for (int chunk = lane; chunk < row_chunks; chunk += warp_size) {
    sum += dot_product(a[row * row_chunks + chunk], x[chunk]);
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(all_lanes, sum, distance);
  }
  if (lane == 0) y[row] = sum;
}

void gemv(const half* a, const half* x, float* y, int m, int k) {
  const dim3 block(warp_size, rows_per_block);
  const int blocks = (m + rows_per_block - 1) / rows_per_block;
  multiply<<<blocks, block>>>(reinterpret_cast<const Chunk*>(a), reinterpret_cast<const Chunk*>(x),
                              y, m, k / chunk_cells);
  CUDA_CHECK(cudaGetLastError());
}
