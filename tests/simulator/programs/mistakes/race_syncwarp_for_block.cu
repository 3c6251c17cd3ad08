// expect: race
// __syncwarp stands where two warps need __syncthreads.
__global__ void reverse(int* out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x;  // <- here
  __syncwarp();
  out[threadIdx.x] = cells[63 - threadIdx.x];  // <- here
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  reverse<<<1, 64>>>(out);
  cudaFree(out);
}
