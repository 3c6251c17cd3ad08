// expect: race
// One block clears the total while the others already add to it.
__global__ void count(int* total) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;  // <- here
  __syncthreads();
  atomicAdd(total, 1);  // <- here
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<4, 64>>>(total);
  cudaFree(total);
}
