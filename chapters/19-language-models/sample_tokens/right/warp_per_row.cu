// A warp walks through its row three times, a logit for each lane. It stops at the first token
// whose running sum passes the point, and falls back on the last token that has weight.
#include <cuda_fp16.h>

__global__ void sample(const half* logits, const float* draws, int* tokens, int cols,
                       float temperature, float min_p) {
  const int lane = threadIdx.x;
  const half* row = logits + blockIdx.x * cols;
  const auto scaled = [=](int col) {
    return col < cols ? __half2float(row[col]) / temperature : -INFINITY;
  };
  float highest = -INFINITY;
  for (int col = lane; col < cols; col += 32) highest = fmaxf(highest, scaled(col));
  for (int bit = 1; bit < 32; bit *= 2)
    highest = fmaxf(highest, __shfl_xor_sync(~0U, highest, bit));

  const float lowest = highest + logf(min_p);
  const auto weigh = [=](int col) {
    const float logit = scaled(col);
    return logit < lowest ? 0 : expf(logit - highest);
  };
  float total = 0;
  for (int col = lane; col < cols; col += 32) total += weigh(col);
  for (int bit = 1; bit < 32; bit *= 2) total += __shfl_xor_sync(~0U, total, bit);

  float left = draws[blockIdx.x] * total;
  int token = 0;
  for (int first = 0; first < cols; first += 32) {
    const float weight = weigh(first + lane);
    float through = weight;
    for (int distance = 1; distance < 32; distance *= 2) {
      const float earlier = __shfl_up_sync(~0U, through, distance);
      if (lane >= distance) through += earlier;
    }
    const unsigned kept = __ballot_sync(~0U, weight > 0);
    const unsigned past = __ballot_sync(~0U, weight > 0 && through > left);
    if (past != 0) {
      token = first + __ffs(past) - 1;
      break;
    }
    if (kept != 0) token = first + 31 - __clz(kept);
    left -= __shfl_sync(~0U, through, 31);
  }
  if (lane == 0) tokens[blockIdx.x] = token;
}

void sample_tokens(const half* logits, const float* draws, int* tokens, int rows, int cols,
                   float temperature, float min_p) {
  sample<<<rows, 32>>>(logits, draws, tokens, cols, temperature, min_p);
}
