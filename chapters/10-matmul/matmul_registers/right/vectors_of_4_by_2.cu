// The smallest patch that meets the budget: 4 x 2 neighbouring cells, read as a float4 from a
// transposed tile of `a` and a float2 from the tile of `b`.
#include "../../../cuda_check.hpp"

constexpr int tile_size = 32;
constexpr int tile_depth = 8;
constexpr int threads = tile_size / 4 * tile_size / 2;

__device__ void add_scaled(float2& sums, float factor, float2 pair) {
  sums.x += factor * pair.x;
  sums.y += factor * pair.y;
}

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ alignas(16) float turned_a[tile_depth][tile_size];
  __shared__ alignas(16) float tile_b[tile_depth][tile_size];
  const int first_row = blockIdx.y * tile_size;
  const int first_col = blockIdx.x * tile_size;
  const int own_row = threadIdx.x / (tile_size / 2) * 4;
  const int own_col = threadIdx.x % (tile_size / 2) * 2;

  float2 sums[4] = {};
  for (int first = 0; first < k; first += tile_depth) {
    for (int slot = threadIdx.x; slot < tile_size * tile_depth; slot += threads) {
      const int row = first_row + slot / tile_depth;
      const int col_of_a = first + slot % tile_depth;
      turned_a[slot % tile_depth][slot / tile_depth] =
          row < m && col_of_a < k ? a[row * k + col_of_a] : 0.0F;
      const int row_of_b = first + slot / tile_size;
      const int col = first_col + slot % tile_size;
      tile_b[slot / tile_size][slot % tile_size] =
          row_of_b < k && col < n ? b[row_of_b * n + col] : 0.0F;
    }
    __syncthreads();
    for (int step = 0; step < tile_depth; ++step) {
      const float4 from_a = *reinterpret_cast<float4*>(&turned_a[step][own_row]);
      const float2 from_b = *reinterpret_cast<float2*>(&tile_b[step][own_col]);
      add_scaled(sums[0], from_a.x, from_b);
      add_scaled(sums[1], from_a.y, from_b);
      add_scaled(sums[2], from_a.z, from_b);
      add_scaled(sums[3], from_a.w, from_b);
    }
    __syncthreads();
  }

  const int col = first_col + own_col;
  for (int down = 0; down < 4; ++down) {
    const int row = first_row + own_row + down;
    if (row < m && col < n) c[row * n + col] = sums[down].x;
    if (row < m && col + 1 < n) c[row * n + col + 1] = sums[down].y;
  }
}

void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, threads>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
