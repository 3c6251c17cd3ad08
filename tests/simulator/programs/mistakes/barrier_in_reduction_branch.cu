// expect: barrier
// The barrier of a reduction is inside its test.
__global__ void sum(int* out) {
  __shared__ int sums[128];
  int t = threadIdx.x;
  sums[t] = t;
  __syncthreads();
  for (int step = 64; step > 0; step /= 2) {
    if (t < step) {
      sums[t] += sums[t + step];
      __syncthreads();  // <- here
    }
  }
  __syncthreads();  // <- here
  out[t] = sums[0];
}

int main() {
  int* out;
  cudaMalloc(&out, 512);
  sum<<<1, 128>>>(out);
  cudaFree(out);
}
