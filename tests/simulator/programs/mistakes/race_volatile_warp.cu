// expect: race
// The last warp of a reduction relies on volatile and on running in step.
__global__ void sum(int* out) {
  __shared__ volatile int sums[64];
  int t = threadIdx.x;
  sums[t] = t;
  __syncthreads();
  if (t < 32) {
    for (int step = 32; step > 0; step /= 2) sums[t] = sums[t] + sums[t + step];  // <- here
  }
  if (t == 0) *out = sums[0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  sum<<<1, 64>>>(out);
  cudaFree(out);
}
