// No cluster: one block sums a row's squares, and then reads the row again to scale it.
#include "../../../cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = warp_size * warp_size;

__global__ void normalize(const float4* in, float4* out, int quads_per_row) {
  __shared__ float row_squares;
  if (threadIdx.x == 0) row_squares = 0.0F;
  __syncthreads();

  const int start = blockIdx.x * quads_per_row + threadIdx.x;
  const int end = (blockIdx.x + 1) * quads_per_row;
  float squares = 0.0F;
  for (int quad = start; quad < end; quad += block_size) {
    const float4 cells = in[quad];
    squares += cells.x * cells.x + cells.y * cells.y + cells.z * cells.z + cells.w * cells.w;
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    squares += __shfl_down_sync(0xffffffff, squares, distance);
  }
  if (threadIdx.x % warp_size == 0) atomicAdd(&row_squares, squares);
  __syncthreads();

  const float scale = row_squares > 0.0F ? rsqrtf(row_squares) : 0.0F;
  for (int quad = start; quad < end; quad += block_size) {
    const float4 cells = in[quad];
    out[quad] = {cells.x * scale, cells.y * scale, cells.z * scale, cells.w * scale};
  }
}

void normalize_cluster(const float* in, float* out, int rows, int cols) {
  normalize<<<rows, block_size>>>(reinterpret_cast<const float4*>(in),
                                  reinterpret_cast<float4*>(out), cols / 4);
  CUDA_CHECK(cudaGetLastError());
}
