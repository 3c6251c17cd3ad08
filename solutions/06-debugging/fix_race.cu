// Counts the scores in each row that lie above the row's mean. A block takes one row.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 128;  // A power of two, so that every round pairs all that is left.

// The whole block must call this. Every thread gets the sum of all their values.
__device__ int block_sum(int value) {
  __shared__ int slots[block_size];
  const int thread = threadIdx.x;
  slots[thread] = value;
  __syncthreads();
  for (int stride = block_size / 2; stride > 0; stride /= 2) {
    if (thread < stride) slots[thread] += slots[thread + stride];
    __syncthreads();
  }
  const int sum = slots[0];
  __syncthreads();  // The next call fills the slots again, so all must have read the sum by then.
  return sum;
}

__global__ void count_above_mean(const int* scores, int* counts, int cols) {
  const int row = blockIdx.x;
  const int* row_scores = scores + row * cols;

  int own_total = 0;
  for (int col = threadIdx.x; col < cols; col += block_size) own_total += row_scores[col];
  const int total = block_sum(own_total);

  // Multiplying the score, and not dividing the total, keeps the comparison exact.
  int own_count = 0;
  for (int col = threadIdx.x; col < cols; col += block_size) {
    if (row_scores[col] * cols > total) ++own_count;
  }
  const int count = block_sum(own_count);

  if (threadIdx.x == 0) counts[row] = count;
}

void fix_race(const int* scores, int* counts, int rows, int cols) {
  count_above_mean<<<rows, block_size>>>(scores, counts, cols);
  CUDA_CHECK(cudaGetLastError());
}
