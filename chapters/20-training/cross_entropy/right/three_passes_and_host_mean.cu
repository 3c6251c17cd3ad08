// A warp for each row, three passes with the fast functions, and the host adds up the rows' losses.
#include <vector>

__global__ void warp_rows(const float* logits, const int* labels, float* gradient, float* losses,
                          int cols) {
  logits += blockIdx.x * cols;
  gradient += blockIdx.x * cols;
  float top = -INFINITY;
  for (int col = threadIdx.x; col < cols; col += 32) top = fmaxf(top, logits[col]);
  for (int bit = 1; bit < 32; bit *= 2) top = fmaxf(top, __shfl_xor_sync(~0U, top, bit));
  float sum = 0;
  for (int col = threadIdx.x; col < cols; col += 32) sum += __expf(logits[col] - top);
  for (int bit = 1; bit < 32; bit *= 2) sum += __shfl_xor_sync(~0U, sum, bit);

  const float log_sum = top + __logf(sum);
  const int label = labels[blockIdx.x];
  for (int col = threadIdx.x; col < cols; col += 32) {
    const float log_p = logits[col] - log_sum;
    if (col == label) losses[blockIdx.x] = -log_p;
    gradient[col] = __fdividef(__expf(log_p) - (col == label), gridDim.x);
  }
}

float cross_entropy(const float* logits, const int* labels, float* gradient, int rows, int cols) {
  float* losses = nullptr;
  cudaMalloc(&losses, rows * sizeof(float));
  warp_rows<<<rows, 32>>>(logits, labels, gradient, losses, cols);
  std::vector<float> fetched(rows);
  cudaMemcpy(fetched.data(), losses, rows * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(losses);
  float mean = 0;
  for (const float loss : fetched) mean += loss / rows;
  return mean;
}
