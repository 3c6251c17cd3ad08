// Sums a lattice exactly: first in each thread, then each warp, each block, and the grid.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_cols = 32;
constexpr int block_rows = 8;
constexpr int warps_per_block = block_cols * block_rows / warp_size;
constexpr int most_blocks_per_side = 32;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. Only lane 0 gets the sum of their values.
__device__ long long warp_sum(long long value) {
  for (int offset = warp_size / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(all_lanes, value, offset);
  }
  return value;
}

// atomicAdd has no signed 64-bit form. Unsigned addition wraps round, and gives the same bits.
__device__ void add_to_total(long long* total, long long value) {
  atomicAdd(reinterpret_cast<unsigned long long*>(total), static_cast<unsigned long long>(value));
}

__global__ void add_cells(const int* cells, long long* total, int rows, int cols) {
  const int first_row = blockIdx.y * blockDim.y + threadIdx.y;
  const int first_col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row_stride = gridDim.y * blockDim.y;
  const int col_stride = gridDim.x * blockDim.x;

  // Two cells can overflow an int, so every sum has 64 bits from the start.
  long long thread_sum = 0;
  for (int row = first_row; row < rows; row += row_stride) {
    for (int col = first_col; col < cols; col += col_stride) thread_sum += cells[row * cols + col];
  }

  // Warps are cut from the block's threads counted row by row.
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  const int lane = thread % warp_size;
  const int warp = thread / warp_size;

  __shared__ long long warp_sums[warps_per_block];
  const long long own_warp_sum = warp_sum(thread_sum);
  if (lane == 0) warp_sums[warp] = own_warp_sum;
  __syncthreads();

  if (warp == 0) {
    const long long block_sum = warp_sum(lane < warps_per_block ? warp_sums[lane] : 0);
    if (lane == 0) add_to_total(total, block_sum);
  }
}

void lattice_sum(const int* cells, long long* total, int rows, int cols) {
  CUDA_CHECK(cudaMemset(total, 0, sizeof(long long)));
  const dim3 block(block_cols, block_rows);
  const dim3 grid(std::min((cols + block_cols - 1) / block_cols, most_blocks_per_side),
                  std::min((rows + block_rows - 1) / block_rows, most_blocks_per_side));
  add_cells<<<grid, block>>>(cells, total, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
