// No padding: each row of a tile of 64 is permuted by XOR. A few blocks share out the tiles.
constexpr int side = 64;

__global__ void turn_tiles(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[side][side];
  for (int top = blockIdx.y * side; top < rows; top += gridDim.y * side) {
    for (int left = blockIdx.x * side; left < cols; left += gridDim.x * side) {
      const int x = threadIdx.x;
      for (int y = threadIdx.y; y < side && top + y < rows; y += blockDim.y) {
        if (left + x < cols) tile[y][x ^ y] = in[(top + y) * cols + left + x];
      }
      __syncthreads();
      for (int y = threadIdx.y; y < side && left + y < cols; y += blockDim.y) {
        if (top + x < rows) out[(left + y) * rows + top + x] = tile[x][y ^ x];
      }
      __syncthreads();
    }
  }
}

void transpose_padded(const float* in, float* out, int rows, int cols) {
  turn_tiles<<<dim3(3, 3), dim3(side, 4)>>>(in, out, rows, cols);
}
