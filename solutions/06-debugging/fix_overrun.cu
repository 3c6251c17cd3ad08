// Mirrors a picture from left to right.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

// The position that lies as far from the end as this one lies from the start.
__device__ int opposite(int position, int length) { return length - 1 - position; }

__global__ void mirror(const float* picture, float* mirrored, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  const int source = row * cols + opposite(col, cols);
  mirrored[row * cols + col] = picture[source];
}

void fix_overrun(const float* picture, float* mirrored, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  mirror<<<grid, block>>>(picture, mirrored, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
