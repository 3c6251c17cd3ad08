// Each block takes one span of the vectors, and the product is rounded before it is added.
constexpr int threads = 128;

__global__ void update_span(float alpha, const float* x, float* y, int n, int span) {
  const int start = blockIdx.x * span;
  const int end = min(n, start + span);
  for (int index = start + threadIdx.x; index < end; index += threads) {
    y[index] += __fmul_rn(alpha, x[index]);
  }
}

void saxpy_grid_stride(float alpha, const float* x, float* y, int n) {
  const int span = n / 40 + 1;
  update_span<<<(n + span - 1) / span, threads>>>(alpha, x, y, n, span);
}
