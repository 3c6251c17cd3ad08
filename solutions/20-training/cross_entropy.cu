// The mean cross-entropy of rows of logits and its gradient, in two passes over each row.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

__device__ float total_loss;

// The online softmax of some logits: their maximum, and the sum of exp(logit - highest).
struct Powers {
  float highest;
  float sum;
};

__device__ Powers merged(Powers a, Powers b) {
  const float highest = fmaxf(a.highest, b.highest);
  return {highest, a.sum * expf(a.highest - highest) + b.sum * expf(b.highest - highest)};
}

// Every thread of the block must call this, once, and every thread gets the result.
__device__ Powers block_merged(Powers own) {
  __shared__ Powers of_warps[warps_per_block];
  for (int bit = warp_size / 2; bit > 0; bit /= 2) {
    own = merged(own, {__shfl_xor_sync(all_lanes, own.highest, bit),
                       __shfl_xor_sync(all_lanes, own.sum, bit)});
  }
  if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = own;
  __syncthreads();
  Powers all = of_warps[0];
  for (int warp = 1; warp < warps_per_block; ++warp) all = merged(all, of_warps[warp]);
  return all;
}

__global__ void judge_rows(const float* logits, const int* labels, float* gradient, int rows,
                           int cols) {
  const int row = blockIdx.x;
  const float* row_logits = logits + row * cols;
  const int label = labels[row];

  // Starting from -INFINITY, two idle threads would merge into NaN.
  Powers own = {row_logits[0], 0};
  for (int col = threadIdx.x; col < cols; col += block_size) {
    own = merged(own, {row_logits[col], 1});
  }
  const Powers all = block_merged(own);

  // The label's probability may underflow, so the loss comes from its logit.
  if (threadIdx.x == 0) atomicAdd(&total_loss, logf(all.sum) + (all.highest - row_logits[label]));

  const float row_weight = 1.0F / rows;
  const float normalizer = 1 / all.sum;
  for (int col = threadIdx.x; col < cols; col += block_size) {
    const float probability = expf(row_logits[col] - all.highest) * normalizer;
    gradient[row * cols + col] = (col == label ? probability - 1 : probability) * row_weight;
  }
}

float cross_entropy(const float* logits, const int* labels, float* gradient, int rows, int cols) {
  float total = 0;
  CUDA_CHECK(cudaMemcpyToSymbol(total_loss, &total, sizeof total));
  judge_rows<<<rows, block_size>>>(logits, labels, gradient, rows, cols);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyFromSymbol(&total, total_loss, sizeof total));
  return total / rows;
}
