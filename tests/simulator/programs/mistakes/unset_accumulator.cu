// expect: uninitialized
// The sum does not start at zero.
__global__ void sum(float* out, int n) {
  float total;
  for (int i = 0; i < n; i++) total += i;  // <- here
  out[threadIdx.x] = total;
}

int main() {
  float* out;
  cudaMalloc(&out, 32 * sizeof(float));
  sum<<<1, 32>>>(out, 5);
  cudaFree(out);
}
