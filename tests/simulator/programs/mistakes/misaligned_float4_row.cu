// expect: misaligned
// Rows of ten floats are read four at a time.
__global__ void first(const float* matrix, float4* out) {
  out[threadIdx.x] = *reinterpret_cast<const float4*>(matrix + 10 * threadIdx.x);  // <- here
}

int main() {
  float* matrix;
  float4* out;
  cudaMalloc(&matrix, 160);
  cudaMalloc(&out, 64);
  cudaMemset(matrix, 0, 160);
  first<<<1, 4>>>(matrix, out);
  cudaFree(matrix);
  cudaFree(out);
}
