// Attention in one kernel. Each thread has a query, and folds in the keys by an online softmax.
#include "../../chapters/cuda_check.hpp"

constexpr int head_size = 32;
constexpr int queries_per_block = 64;
constexpr int keys_per_tile = 32;

// The weighted average of the values that a query has met so far.
struct RunningAverage {
  float max_score = -INFINITY;
  float weight_sum = 0;
  float sums[head_size] = {};

  __device__ void add(float score, const float* value) {
    const float new_max = fmaxf(max_score, score);
    // Earlier weights were taken against the old maximum. This is 1 if it still stands.
    const float shrink = expf(max_score - new_max);
    const float weight = expf(score - new_max);
    max_score = new_max;
    weight_sum = weight_sum * shrink + weight;
    for (int col = 0; col < head_size; ++col) sums[col] = sums[col] * shrink + weight * value[col];
  }
};

__device__ float dot(const float* query, const float* key) {
  float sum = 0;
  for (int col = 0; col < head_size; ++col) sum += query[col] * key[col];
  return sum;
}

__global__ void attend(const float* q, const float* k, const float* v, float* out, int queries,
                       int keys) {
  __shared__ float key_tile[keys_per_tile * head_size];
  __shared__ float value_tile[keys_per_tile * head_size];
  const int row = blockIdx.x * queries_per_block + threadIdx.x;
  // A thread without a query stays, to load its part of each tile.
  const bool has_query = row < queries;

  // Scaling the query once scales all its scores.
  const float scale = rsqrtf(static_cast<float>(head_size));
  float query[head_size];
  for (int col = 0; col < head_size; ++col) {
    query[col] = has_query ? q[row * head_size + col] * scale : 0;
  }

  RunningAverage average;
  for (int first_key = 0; first_key < keys; first_key += keys_per_tile) {
    const int tile_keys = min(keys_per_tile, keys - first_key);
    for (int cell = threadIdx.x; cell < tile_keys * head_size; cell += queries_per_block) {
      key_tile[cell] = k[first_key * head_size + cell];
      value_tile[cell] = v[first_key * head_size + cell];
    }
    __syncthreads();

    // All lanes read the same shared word at once, which is a broadcast and no conflict.
    if (has_query) {
      for (int key = 0; key < tile_keys; ++key) {
        average.add(dot(query, &key_tile[key * head_size]), &value_tile[key * head_size]);
      }
    }
    __syncthreads();  // All have read, so the next tile may be loaded.
  }

  if (!has_query) return;
  for (int col = 0; col < head_size; ++col) {
    out[row * head_size + col] = average.sums[col] / average.weight_sum;
  }
}

void attention(const float* q, const float* k, const float* v, float* out, int queries, int keys) {
  const int blocks = (queries + queries_per_block - 1) / queries_per_block;
  attend<<<blocks, queries_per_block>>>(q, k, v, out, queries, keys);
  CUDA_CHECK(cudaGetLastError());
}
