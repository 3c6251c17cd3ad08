// Corrects a log of readings. Each column comes from one sensor, which is off by a known amount.
// Task: chapters/06-debugging/fix_copy_size/task.hpp
// TODO: this program has one mistake. Check it, read the finding, and mend the cause.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void subtract_offsets(int* readings, const int* offsets, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  readings[row * cols + col] -= offsets[col];
}

void fix_copy_size(const int* readings, const int* offsets, int* corrected, int rows, int cols) {
  const size_t row_bytes = cols * sizeof(int);
  const size_t bytes = rows * row_bytes;

  int* device_readings = nullptr;
  int* device_offsets = nullptr;
  CUDA_CHECK(cudaMalloc(&device_readings, bytes));
  CUDA_CHECK(cudaMalloc(&device_offsets, row_bytes));
  CUDA_CHECK(cudaMemcpy(device_readings, readings, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_offsets, offsets, bytes, cudaMemcpyHostToDevice));

  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  subtract_offsets<<<grid, block>>>(device_readings, device_offsets, rows, cols);
  CUDA_CHECK(cudaGetLastError());

  CUDA_CHECK(cudaMemcpy(corrected, device_readings, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_readings));
  CUDA_CHECK(cudaFree(device_offsets));
}
