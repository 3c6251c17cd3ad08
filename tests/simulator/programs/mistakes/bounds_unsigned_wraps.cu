// expect: out-of-bounds
// An unsigned index minus one is never negative.
__global__ void difference(const int* in, int* out) {
  unsigned left = threadIdx.x - 1;
  if (left >= 0) out[threadIdx.x] = in[left];  // <- here
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 128);
  cudaMalloc(&out, 128);
  cudaMemset(in, 0, 128);
  difference<<<1, 32>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}
