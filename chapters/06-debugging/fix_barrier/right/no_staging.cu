// Each thread reads both ends of its own step, so nothing is shared and no barrier is needed.
__global__ void add_steps(const int* heights, int* ascent, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x + 1;
  int climb = index < n ? max(heights[index] - heights[index - 1], 0) : 0;
  for (int offset = 16; offset > 0; offset /= 2) climb += __shfl_down_sync(~0u, climb, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(ascent, climb);
}

void fix_barrier(const int* heights, int* ascent, int n) {
  cudaMemset(ascent, 0, sizeof(int));
  add_steps<<<(n + 127) / 128, 128>>>(heights, ascent, n);
}
