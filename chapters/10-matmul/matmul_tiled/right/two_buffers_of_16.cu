// Passes take turns between two pairs of small tiles, so one barrier in each is enough. The last
// pass stops at k, so the cells beyond an edge are never set.
#include "../../../cuda_check.hpp"

constexpr int tile_size = 16;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tiles_a[2][tile_size][tile_size];
  __shared__ float tiles_b[2][tile_size][tile_size];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile_size + y;
  const int col = blockIdx.x * tile_size + x;

  float sum = 0.0F;
  for (int first = 0, turn = 0; first < k; first += tile_size, turn ^= 1) {
    const int steps = min(tile_size, k - first);
    if (row < m && x < steps) tiles_a[turn][y][x] = a[row * k + first + x];
    if (col < n && y < steps) tiles_b[turn][y][x] = b[(first + y) * n + col];
    __syncthreads();
    for (int step = 0; step < steps; ++step) sum += tiles_a[turn][y][step] * tiles_b[turn][step][x];
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, dim3(tile_size, tile_size)>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
