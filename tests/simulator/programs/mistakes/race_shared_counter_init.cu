// expect: race
// Every thread clears the shared counter, with no barrier before the adds.
__global__ void count(int* out) {
  __shared__ int hits;
  hits = 0;             // <- here
  atomicAdd(&hits, 1);  // <- here
  __syncthreads();
  if (threadIdx.x == 0) *out = hits;
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  count<<<1, 64>>>(out);
  cudaFree(out);
}
