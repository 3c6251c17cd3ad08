// For each of 1,024 points on a line, the sum of its distances to 1,000 posts, with more and more
// reuse of each post that is loaded.
//   ./workbook run chapters/10-matmul/examples/distances.cu --optimized --counters
#include <cmath>
#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int block_size = 128;
constexpr int point_count = 1024;  // Whole blocks, in every launch below.
constexpr int post_count = 1000;

__global__ void direct(const float* points, const float* posts, float* totals) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  const float point = points[index];
  float total = 0.0F;
  for (int post = 0; post < post_count; ++post) total += fabsf(point - posts[post]);
  totals[index] = total;
}

template <int PointsPerThread>
__global__ void staged(const float* points, const float* posts, float* totals) {
  __shared__ float tile[block_size];
  const int first_index = blockIdx.x * block_size * PointsPerThread + threadIdx.x;
  float mine[PointsPerThread];
  float sums[PointsPerThread] = {};
  for (int own = 0; own < PointsPerThread; ++own)
    mine[own] = points[first_index + own * block_size];

  for (int first_post = 0; first_post < post_count; first_post += block_size) {
    const int in_tile = min(block_size, post_count - first_post);
    if (threadIdx.x < in_tile) tile[threadIdx.x] = posts[first_post + threadIdx.x];
    __syncthreads();  // The tile is full.

    for (int slot = 0; slot < in_tile; ++slot) {
      const float post = tile[slot];
      for (int own = 0; own < PointsPerThread; ++own) sums[own] += fabsf(mine[own] - post);
    }
    __syncthreads();  // Nobody needs the tile any more.
  }

  for (int own = 0; own < PointsPerThread; ++own)
    totals[first_index + own * block_size] = sums[own];
}

// Waits for the last launch, compares it with the host, and clears its results.
bool is_right(const float* points, const float* posts, float* totals) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  bool all_match = true;
  for (int index = 0; index < point_count; ++index) {
    float total = 0.0F;
    for (int post = 0; post < post_count; ++post) total += std::fabs(points[index] - posts[post]);
    if (totals[index] != total) all_match = false;
    totals[index] = 0.0F;
  }
  return all_match;
}

int main() {
  // Managed memory can be used by both the host and the device, which saves the copies here.
  float* points = nullptr;
  float* posts = nullptr;
  float* totals = nullptr;
  CUDA_CHECK(cudaMallocManaged(&points, point_count * sizeof(float)));
  CUDA_CHECK(cudaMallocManaged(&posts, post_count * sizeof(float)));
  CUDA_CHECK(cudaMallocManaged(&totals, point_count * sizeof(float)));
  for (int index = 0; index < point_count; ++index) points[index] = index * 37 % 101;
  for (int post = 0; post < post_count; ++post) posts[post] = post * 53 % 103;

  direct<<<point_count / block_size, block_size>>>(points, posts, totals);
  bool all_right = is_right(points, posts, totals);
  staged<1><<<point_count / block_size, block_size>>>(points, posts, totals);
  all_right &= is_right(points, posts, totals);
  staged<4><<<point_count / block_size / 4, block_size>>>(points, posts, totals);
  all_right &= is_right(points, posts, totals);
  std::puts(all_right ? "All three agree with the host." : "A kernel is wrong.");

  CUDA_CHECK(cudaFree(points));
  CUDA_CHECK(cudaFree(posts));
  CUDA_CHECK(cudaFree(totals));
  return all_right ? 0 : 1;
}
