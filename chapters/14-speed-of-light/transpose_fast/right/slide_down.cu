// Small tiles slide down to the next sector. The first tile also stores the heads of the rows.
constexpr int side = 32;
constexpr int sector = 8;

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[side][side + sector + 1];
  const int first_row = blockIdx.y * side;
  const int first_col = blockIdx.x * side;
  const int lane = threadIdx.x;
  for (int down = threadIdx.y; down < side + sector; down += blockDim.y) {
    if (first_row + down < rows && first_col + lane < cols) {
      tile[lane][down] = in[(first_row + down) * cols + first_col + lane];
    }
  }
  __syncthreads();

  for (int across = threadIdx.y; across < side && first_col + across < cols; across += blockDim.y) {
    const int start = (first_col + across) * rows + first_row;
    const int head = (sector - start % sector) % sector;
    if (first_row == 0 && lane < head && lane < rows) out[start + lane] = tile[across][lane];
    if (first_row + head + lane < rows) out[start + head + lane] = tile[across][head + lane];
  }
}

void transpose_fast(const float* in, float* out, int rows, int cols) {
  const dim3 grid((cols + side - 1) / side, (rows + side - 1) / side);
  transpose<<<grid, dim3(side, 4)>>>(in, out, rows, cols);
}
