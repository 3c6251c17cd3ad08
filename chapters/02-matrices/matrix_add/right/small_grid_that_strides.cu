// A fixed grid of small square blocks strides over the matrix in both directions.
__global__ void add(const float* a, const float* b, float* c, int rows, int cols) {
  const int first_row = blockIdx.y * blockDim.y + threadIdx.y;
  const int first_col = blockIdx.x * blockDim.x + threadIdx.x;
  for (int row = first_row; row < rows; row += gridDim.y * blockDim.y) {
    for (int col = first_col; col < cols; col += gridDim.x * blockDim.x) {
      c[row * cols + col] = a[row * cols + col] + b[row * cols + col];
    }
  }
}

void matrix_add(const float* a, const float* b, float* c, int rows, int cols) {
  add<<<dim3(8, 8), dim3(4, 4)>>>(a, b, c, rows, cols);
}
