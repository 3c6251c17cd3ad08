// expect: barrier
// A warp sum reads lanes that have returned.
__global__ void sum(int* out, int n) {
  if (threadIdx.x >= n) return;
  int value = 1;
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);  // <- here
  if (threadIdx.x == 0) *out = value;
}

int main() {
  int* out;
  cudaMalloc(&out, 4);
  sum<<<1, 32>>>(out, 20);
  cudaFree(out);
}
