// Sorts nothing. It finds the median's bits from the highest down, by counting the darker pixels.
__global__ void filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || col >= cols) return;

  unsigned char window[7][7];
  for (int y = 0; y < 7; ++y) {
    const unsigned char* line = in + min(max(row + y - 3, 0), rows - 1) * cols;
    for (int x = 0; x < 7; ++x) window[y][x] = line[min(max(col + x - 3, 0), cols - 1)];
  }

  int median = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    int darker = 0;
#pragma unroll
    for (int slot = 0; slot < 49; ++slot) darker += window[slot / 7][slot % 7] < median + bit;
    if (darker < 25) median += bit;
  }
  out[row * cols + col] = median;
}

void median_filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  filter<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(in, out, rows, cols);
}
