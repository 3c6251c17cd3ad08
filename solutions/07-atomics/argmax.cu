// Finds where the largest value lies: first in each thread, then each block, and the grid.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;  // A power of two, so that every round pairs all that is left.
constexpr int most_blocks = 512;

struct Candidate {
  float value;
  int index;
};

// The index settles ties, so the winner does not depend on who meets whom first.
__device__ bool beats(Candidate challenger, Candidate holder) {
  if (challenger.value != holder.value) return challenger.value > holder.value;
  return challenger.index < holder.index;
}

// Puts the candidate's index in *position, unless a better one is there. One word is enough for
// the winner, because its value can be looked up.
__device__ void challenge(Candidate candidate, const float* values, int* position) {
  int holder = 0;  // A first guess. If it is out of date, atomicCAS tells us better.
  while (beats(candidate, {values[holder], holder})) {
    const int found = atomicCAS(position, holder, candidate.index);
    if (found == holder) return;
    holder = found;
  }
}

__global__ void find_largest(const float* values, int* position, int n) {
  const int thread = threadIdx.x;
  const int grid_size = gridDim.x * blockDim.x;

  // The first element may enter any number of times, so it also serves threads past the end.
  Candidate own = {values[0], 0};
  for (int index = blockIdx.x * blockDim.x + thread; index < n; index += grid_size) {
    const Candidate next = {values[index], index};
    if (beats(next, own)) own = next;
  }

  __shared__ Candidate best[block_size];
  best[thread] = own;
  for (int stride = block_size / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (thread < stride && beats(best[thread + stride], best[thread])) {
      best[thread] = best[thread + stride];
    }
  }
  if (thread == 0) challenge(best[0], values, position);
}

void argmax(const float* values, int* position, int n) {
  CUDA_CHECK(cudaMemset(position, 0, sizeof(int)));  // The first element holds the title at first.
  const int blocks = std::min((n + block_size - 1) / block_size, most_blocks);
  find_largest<<<blocks, block_size>>>(values, position, n);
  CUDA_CHECK(cudaGetLastError());
}
