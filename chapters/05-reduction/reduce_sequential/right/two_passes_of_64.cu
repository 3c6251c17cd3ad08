// No atomics: small blocks leave their sums in a scratch buffer, and one more block adds those up.
// A thread keeps its own sum in a register, and only the half that retires writes to shared memory.
constexpr int threads = 64;
constexpr int blocks = 100;

__global__ void add_up(const int* values, int* sums, int n) {
  __shared__ int handed_over[threads];
  const int me = threadIdx.x;
  int mine = 0;
  for (int index = blockIdx.x * threads + me; index < n; index += gridDim.x * threads) {
    mine += values[index];
  }
  for (int half = threads / 2; half > 0; half /= 2) {
    if (me >= half && me < 2 * half) handed_over[me] = mine;
    __syncthreads();
    if (me < half) mine += handed_over[me + half];
  }
  if (me == 0) sums[blockIdx.x] = mine;
}

void reduce_sequential(const int* values, int* sum, int n) {
  int* sums = nullptr;
  cudaMalloc(&sums, blocks * sizeof(int));
  add_up<<<blocks, threads>>>(values, sums, n);
  add_up<<<1, threads>>>(sums, sum, blocks);
  cudaFree(sums);
}
