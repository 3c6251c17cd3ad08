// Each row has blocks of its own, as wide as blocks can be, so a pair lies 1,024 columns apart.
#include <algorithm>

constexpr int width = 1024;

__global__ void add(const float* a, const float* b, float* c, int cols) {
  const int row_start = blockIdx.y * cols;
  const int end = min(cols, static_cast<int>(blockIdx.x + 1) * 2 * width);
  for (int col = blockIdx.x * 2 * width + threadIdx.x; col < end; col += blockDim.x) {
    c[row_start + col] = a[row_start + col] + b[row_start + col];
  }
}

void matrix_add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  add<<<dim3((cols - 1) / (2 * width) + 1, rows), std::min(cols, width)>>>(a, b, c, cols);
}
