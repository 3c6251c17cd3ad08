// Multiplies a matrix of halves by a vector. A warp sums one row, and each lane loads 16 bytes at a
// time.
// Task: chapters/18-modern-matmul/gemv/task.hpp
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

__global__ void multiply(const Chunk* a, const Chunk* x, float* y, int m, int row_chunks) {
  // TODO: find the warp's row, and let each lane sum every 32nd chunk of it, in float.
  // TODO: add up the lanes' sums, and store the total.
}

void gemv(const half* a, const half* x, float* y, int m, int k) {
  const dim3 block(warp_size, rows_per_block);
  const int blocks = (m + rows_per_block - 1) / rows_per_block;
  multiply<<<blocks, block>>>(reinterpret_cast<const Chunk*>(a), reinterpret_cast<const Chunk*>(x),
                              y, m, k / chunk_cells);
  CUDA_CHECK(cudaGetLastError());
}
