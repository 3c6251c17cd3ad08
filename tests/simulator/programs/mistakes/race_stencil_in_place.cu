// expect: race
// A stencil overwrites the cells that other blocks read.
__global__ void smooth(float* cells) {
  __shared__ float tile[34];
  int t = threadIdx.x, i = blockIdx.x * 32 + t + 1;
  tile[t + 1] = cells[i];
  if (t < 2) tile[33 * t] = cells[blockIdx.x * 32 + 33 * t];  // <- here
  __syncthreads();
  cells[i] = tile[t] + tile[t + 2] + 1;  // <- here
}

int main() {
  float* cells;
  cudaMalloc(&cells, 66 * sizeof(float));
  cudaMemset(cells, 0, 66 * sizeof(float));
  smooth<<<2, 32>>>(cells);
  cudaFree(cells);
}
