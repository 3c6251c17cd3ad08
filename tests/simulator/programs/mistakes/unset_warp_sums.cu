// expect: uninitialized
// The first warp sums 32 partial sums, of which four exist.
__global__ void sum(int* out) {
  __shared__ int partial[32];
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = 32;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  int value = partial[threadIdx.x];  // <- here
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  if (threadIdx.x == 0) *out = value;
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  sum<<<1, 128>>>(out);
  cudaFree(out);
}
