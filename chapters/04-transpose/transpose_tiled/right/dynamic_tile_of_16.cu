// Tiles of 16 in dynamic shared memory, turned on the way in, with flat blocks on their own stream.
constexpr int side = 16;

__global__ void turn_tiles(const float* in, float* out, int rows, int cols, int tiles_across) {
  extern __shared__ float turned[];
  const int top = blockIdx.x / tiles_across * side;
  const int left = blockIdx.x % tiles_across * side;
  const int down = threadIdx.x / side;
  const int across = threadIdx.x % side;
  // Threads past an edge load the edge again.
  turned[across * side + down] =
      in[min(top + down, rows - 1) * cols + min(left + across, cols - 1)];
  __syncthreads();
  if (left + down < cols && top + across < rows) {
    out[(left + down) * rows + top + across] = turned[threadIdx.x];
  }
}

void transpose_tiled(const float* in, float* out, int rows, int cols) {
  const int tiles_across = (cols + side - 1) / side;
  const int tiles = tiles_across * ((rows + side - 1) / side);
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  turn_tiles<<<tiles, side * side, side * side * sizeof(float), stream>>>(in, out, rows, cols,
                                                                          tiles_across);
  cudaStreamDestroy(stream);
}
