// A warp for each row finds the maximum and the sum in one pass, with the fast approximations, and
// subtracts the logarithm of the sum in place of dividing.
#include <cfloat>

constexpr int rows_per_block = 4;

__device__ void merge(float& highest, float& sum, float other_highest, float other_sum) {
  const float both = fmaxf(highest, other_highest);
  sum = sum * __expf(highest - both) + other_sum * __expf(other_highest - both);
  highest = both;
}

__global__ void warp_rows(const float* logits, float* out, int rows, int cols) {
  const int row = blockIdx.x * rows_per_block + threadIdx.y;
  if (row >= rows) return;
  float highest = -FLT_MAX;
  float sum = 0;
  for (int col = threadIdx.x; col < cols; col += 32)
    merge(highest, sum, logits[row * cols + col], 1);
  for (int bit = 1; bit < 32; bit *= 2) {
    merge(highest, sum, __shfl_xor_sync(~0U, highest, bit), __shfl_xor_sync(~0U, sum, bit));
  }
  const float shift = highest + __logf(sum);
  for (int col = threadIdx.x; col < cols; col += 32) {
    out[row * cols + col] = __expf(logits[row * cols + col] - shift);
  }
}

void softmax(const float* logits, float* out, int rows, int cols) {
  warp_rows<<<rows / rows_per_block + 1, dim3(32, rows_per_block)>>>(logits, out, rows, cols);
}
