// One copy of the row, which fits in 48 KB. New values wait with their thread for a second barrier.
constexpr int block_size = 512;
constexpr int cells_per_thread = 16;

__global__ void smooth(const int* in, int* out, int cols, int rounds) {
  extern __shared__ int row[];
  const int first = blockIdx.x * cols;
  for (int col = threadIdx.x; col < cols; col += block_size) row[col] = in[first + col];

  while (rounds-- > 0) {
    __syncthreads();
    int fresh[cells_per_thread];
    for (int step = 0, col = threadIdx.x; col < cols; ++step, col += block_size) {
      fresh[step] = (row[col - (col > 0)] + 2 * row[col] + row[col + (col + 1 < cols)]) >> 2;
    }
    __syncthreads();
    for (int step = 0, col = threadIdx.x; col < cols; ++step, col += block_size) {
      row[col] = fresh[step];
    }
  }
  for (int col = threadIdx.x; col < cols; col += block_size) out[first + col] = row[col];
}

void smooth_rows(const int* in, int* out, int rows, int cols, int rounds) {
  smooth<<<rows, block_size, cols * sizeof(int)>>>(in, out, cols, rounds);
}
