// Blelloch's scan of a row padded to a power of two, by 128 threads.
constexpr int threads = 128;

__global__ void sweep(const int* in, int* out, int cols, int padded) {
  extern __shared__ int tree[];
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;
  for (int col = threadIdx.x; col < padded; col += threads) tree[col] = col < cols ? in[col] : 0;
  for (int span = 2; span <= padded; span *= 2) {
    __syncthreads();
    for (int right = (threadIdx.x + 1) * span - 1; right < padded; right += threads * span) {
      tree[right] += tree[right - span / 2];
    }
  }
  if (threadIdx.x == 0) tree[padded - 1] = 0;
  for (int span = padded; span >= 2; span /= 2) {
    __syncthreads();
    for (int right = (threadIdx.x + 1) * span - 1; right < padded; right += threads * span) {
      const int left_sum = tree[right - span / 2];
      tree[right - span / 2] = tree[right];
      tree[right] += left_sum;
    }
  }
  __syncthreads();
  for (int col = threadIdx.x; col < cols; col += threads) out[col] = tree[col] + in[col];
}

void scan_block(const int* in, int* out, int rows, int cols) {
  int padded = 1;
  while (padded < cols) padded *= 2;
  sweep<<<rows, threads, padded * sizeof(int)>>>(in, out, cols, padded);
}
