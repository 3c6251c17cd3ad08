// The reference that the benchmarks of causal_attention and paged_decode share.
#pragma once

#include <cuda_fp16.h>

#include "../../tests/harness/bench/program/benchmark.cuh"

namespace attention_bench {

constexpr int head_size = 128;

/// Values are below 1, and each weight may have been rounded to a half.
constexpr float tolerance = 1e-3F;

struct alignas(16) Row {
  half cells[head_size];
};

inline const Row* rows_of(const half* cells) { return reinterpret_cast<const Row*>(cells); }

/// One query's output. `place(token)` is the row of that token's key and value. The inputs are
/// small, so the scores' powers need no shift.
template <class Place>
__device__ Row attend(const Row& query, const Row* keys, const Row* values, int tokens,
                      Place place) {
  float weight_sum = 0;
  float sums[head_size] = {};
  for (int token = 0; token < tokens; ++token) {
    const Row& key = keys[place(token)];
    const Row& value = values[place(token)];
    float dot = 0;
    for (int col = 0; col < head_size; ++col) {
      dot += __half2float(query.cells[col]) * __half2float(key.cells[col]);
    }
    const float weight = expf(dot / sqrtf(head_size));
    weight_sum += weight;
#pragma unroll
    for (int col = 0; col < head_size; ++col) sums[col] += weight * __half2float(value.cells[col]);
  }
  Row out;
#pragma unroll
  for (int col = 0; col < head_size; ++col) out.cells[col] = __float2half(sums[col] / weight_sum);
  return out;
}

}  // namespace attention_bench
