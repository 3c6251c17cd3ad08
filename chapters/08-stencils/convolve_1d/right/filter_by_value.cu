// The filter travels as an argument, and each block stages its samples with a halo of zeros.
constexpr int threads = 128;

struct Filter {
  float weights[65];
};

__global__ void apply(const float* samples, Filter filter, float* filtered, int n, int radius) {
  extern __shared__ float staged[];
  const int first = blockIdx.x * threads;
  const int me = threadIdx.x;
  for (int slot = me; slot < threads + 2 * radius; slot += threads) {
    const int from = first + slot - radius;
    staged[slot] = from >= 0 && from < n ? samples[from] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int tap = 2 * radius; tap >= 0; --tap)
    sum = fmaf(filter.weights[tap], staged[me + tap], sum);
  if (first + me < n) filtered[first + me] = sum;
}

void convolve_1d(const float* samples, const float* filter, float* filtered, int n, int radius) {
  Filter copy{};
  for (int tap = 0; tap <= 2 * radius; ++tap) copy.weights[tap] = filter[tap];
  const size_t shared_bytes = (threads + 2 * radius) * sizeof(float);
  apply<<<(n + threads - 1) / threads, threads, shared_bytes>>>(samples, copy, filtered, n, radius);
}
