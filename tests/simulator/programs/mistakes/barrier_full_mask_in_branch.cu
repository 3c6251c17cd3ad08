// expect: barrier
// Half a warp shuffles with the full mask while the rest waits elsewhere.
__global__ void sum(int* out) {
  int value = threadIdx.x;
  if (threadIdx.x < 16) value += __shfl_down_sync(0xffffffff, value, 8);  // <- here
  __syncthreads();                                                        // <- here
  out[threadIdx.x] = value;
}

int main() {
  int* out;
  cudaMalloc(&out, 128);
  sum<<<1, 32>>>(out);
  cudaFree(out);
}
