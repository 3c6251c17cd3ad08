// expect: out-of-bounds
// The block is 32 wide but the tile 16.
__global__ void stage(int* out) {
  __shared__ int tile[16][16];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;  // <- here
  __syncthreads();
  if (threadIdx.x + threadIdx.y == 0) *out = tile[0][0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  stage<<<1, dim3(32, 32)>>>(out);
  cudaFree(out);
}
