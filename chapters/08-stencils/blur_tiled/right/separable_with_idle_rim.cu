// The block is as large as the tile with its halo, so each thread loads one pixel and those on the
// rim write nothing. The window is summed along rows first, and then down columns.
constexpr int side = 16;
constexpr int inner = side - 4;

__global__ void blur(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  __shared__ int pixels[side][side];
  __shared__ int row_sums[side][side];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = static_cast<int>(blockIdx.x) * inner + x - 2;
  const int row = static_cast<int>(blockIdx.y) * inner + y - 2;
  pixels[y][x] = picture[max(0, min(row, rows - 1)) * cols + max(0, min(col, cols - 1))];
  __syncthreads();
  const bool is_inner_col = x >= 2 && x < side - 2;
  if (is_inner_col) {
    const int* middle = &pixels[y][x];
    row_sums[y][x] = middle[-2] + middle[-1] + middle[0] + middle[1] + middle[2];
  }
  __syncthreads();
  if (!is_inner_col || y < 2 || y >= side - 2 || row >= rows || col >= cols) return;
  int sum = 12;
  for (int step = -2; step <= 2; ++step) sum += row_sums[y + step][x];
  blurred[row * cols + col] = sum / 25;
}

void blur_tiled(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  const dim3 grid((cols + inner - 1) / inner, (rows + inner - 1) / inner);
  blur<<<grid, dim3(side, side)>>>(picture, blurred, rows, cols);
}
