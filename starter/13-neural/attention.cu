// Attention in one kernel. Each thread has a query, and folds in the keys by an online softmax.
// Task: chapters/13-neural/attention/task.hpp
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
    // TODO: raise the maximum, shrink both kinds of sum to match, and add this value.
  }
};

__global__ void attend(const float* q, const float* k, const float* v, float* out, int queries,
                       int keys) {
  // TODO: load the thread's query, if it has one.
  // TODO: for each tile, load keys and values together, then score each key and add its value.
  // TODO: store the sums divided by the sum of the weights.
}

void attention(const float* q, const float* k, const float* v, float* out, int queries, int keys) {
  // TODO: launch a thread for each query, and check the launch.
}
