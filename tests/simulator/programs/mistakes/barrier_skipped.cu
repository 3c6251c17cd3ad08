// expect: barrier
// Some threads go round the only barrier and carry on.
__global__ void work(int* out) {
  if (threadIdx.x < 16) __syncthreads();  // <- here
  out[threadIdx.x] = 1;
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  work<<<1, 64>>>(out);
  cudaFree(out);
}
