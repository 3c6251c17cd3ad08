// A few blocks build a tree for each of their chunks, with the pairs packed into the first threads.
constexpr int threads = 128;

__global__ void add_chunks(const int* values, int* sum, int n) {
  extern __shared__ int slots[];
  const int me = threadIdx.x;
  int running = 0;
  for (int start = blockIdx.x * threads; start < n; start += gridDim.x * threads) {
    slots[me] = start + me < n ? values[start + me] : 0;
    for (int gap = 1; gap < threads; gap *= 2) {
      __syncthreads();
      const int left = 2 * gap * me;
      if (left < threads) slots[left] += slots[left + gap];
    }
    if (me == 0) running += slots[0];
    __syncthreads();
  }
  if (me == 0) atomicAdd(sum, running);
}

void reduce_interleaved(const int* values, int* sum, int n) {
  cudaMemsetAsync(sum, 0, sizeof(int));
  add_chunks<<<20, threads, threads * sizeof(int)>>>(values, sum, n);
}
