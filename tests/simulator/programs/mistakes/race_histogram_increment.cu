// expect: race
// Bins are incremented without atomics.
__global__ void histogram(int* bins) {
  bins[threadIdx.x % 8]++;  // <- here
}

int main() {
  int* bins;
  cudaMalloc(&bins, 8 * sizeof(int));
  cudaMemset(bins, 0, 8 * sizeof(int));
  histogram<<<1, 32>>>(bins);
  cudaFree(bins);
}
