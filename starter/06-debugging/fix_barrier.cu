// Adds up how far a trail climbs: every step up counts, and steps down do not.
// Task: chapters/06-debugging/fix_barrier/task.hpp
// TODO: this program has one mistake. Check it, read the finding, and mend the cause.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;  // A power of two, so that every round pairs all that is left.
constexpr int most_blocks = 128;

__global__ void add_climbs(const int* heights, int* ascent, int n) {
  __shared__ int staged[block_size + 1];  // A stretch of the trail, after the height before it.
  __shared__ int climbs[block_size];
  const int thread = threadIdx.x;
  const int grid_size = gridDim.x * block_size;

  int own_climb = 0;
  for (int index = blockIdx.x * block_size + thread; index < n; index += grid_size) {
    staged[thread + 1] = heights[index];
    if (thread == 0) staged[0] = heights[max(index - 1, 0)];
    __syncthreads();
    own_climb += max(staged[thread + 1] - staged[thread], 0);
    __syncthreads();
  }

  climbs[thread] = own_climb;
  for (int stride = block_size / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (thread < stride) climbs[thread] += climbs[thread + stride];
  }
  if (thread == 0) atomicAdd(ascent, climbs[0]);
}

void fix_barrier(const int* heights, int* ascent, int n) {
  CUDA_CHECK(cudaMemset(ascent, 0, sizeof(int)));
  const int blocks = std::min((n + block_size - 1) / block_size, most_blocks);
  add_climbs<<<blocks, block_size>>>(heights, ascent, n);
  CUDA_CHECK(cudaGetLastError());
}
