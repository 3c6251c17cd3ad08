// No shared memory: a butterfly of shuffles, and an atomic from each warp of a generous grid.
constexpr int threads = 96;

__global__ void add_warps(const int* values, int* sum, int n) {
  const int index = blockIdx.x * threads + threadIdx.x;
  int value = index < n ? values[index] : 0;
  for (int bit = 1; bit < 32; bit *= 2) value += __shfl_xor_sync(~0U, value, bit);
  if (threadIdx.x % 32 == 31) atomicAdd(sum, value);
}

void reduce_shuffle(const int* values, int* sum, int n) {
  cudaMemset(sum, 0, sizeof(int));
  add_warps<<<n / threads + 1, threads>>>(values, sum, n);
}
