// Copies a lattice with one thread for each cell.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void copy_cells(const int* cells, int* copy, int rows, int cols) {
  // x picks the column, so that a warp's cells are neighbours in memory.
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  const int index = row * cols + col;
  copy[index] = cells[index];
}

void lattice_copy(const int* cells, int* copy, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  copy_cells<<<grid, block>>>(cells, copy, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
