// expect: uninitialized
// Private counters are never cleared.
__global__ void count(int* out) {
  int counts[4];
  for (int i = 0; i < 16; i++) counts[(i + threadIdx.x) % 4]++;  // <- here
  out[threadIdx.x] = counts[0];
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  count<<<1, 32>>>(out);
  cudaFree(out);
}
