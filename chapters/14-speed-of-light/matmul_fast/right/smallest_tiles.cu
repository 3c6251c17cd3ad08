// The least that meets the budget: tiles of 64 x 128, one slice, and wide loads only of b.
constexpr int tile_rows = 64;
constexpr int tile_cols = 128;
constexpr int slice_depth = 8;
constexpr int side = 8;
constexpr int block_size = 128;

__device__ float cell(const float* matrix, int rows, int cols, int row, int col) {
  return row < rows && col < cols ? matrix[row * cols + col] : 0;
}

__device__ float4 quad(const float* matrix, int rows, int cols, int row, int col) {
  if (cols % 4 == 0 && row < rows && col < cols) {
    return *reinterpret_cast<const float4*>(matrix + row * cols + col);
  }
  return make_float4(cell(matrix, rows, cols, row, col), cell(matrix, rows, cols, row, col + 1),
                     cell(matrix, rows, cols, row, col + 2),
                     cell(matrix, rows, cols, row, col + 3));
}

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_slice[tile_rows][slice_depth];
  __shared__ __align__(16) float b_slice[slice_depth][tile_cols];
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_cols;
  const int x = threadIdx.x % 16;
  const int y = threadIdx.x / 16;

  float sums[side][side] = {};
  for (int first_depth = 0; first_depth < k; first_depth += slice_depth) {
    for (int slot = threadIdx.x; slot < tile_rows * slice_depth; slot += block_size) {
      const int row = slot / slice_depth;
      const int depth = slot % slice_depth;
      a_slice[row][depth] = cell(a, m, k, first_row + row, first_depth + depth);
    }
    for (int slot = 4 * threadIdx.x; slot < slice_depth * tile_cols; slot += 4 * block_size) {
      const int depth = slot / tile_cols;
      const int col = slot % tile_cols;
      *reinterpret_cast<float4*>(&b_slice[depth][col]) =
          quad(b, k, n, first_depth + depth, first_col + col);
    }
    __syncthreads();
    for (int depth = 0; depth < slice_depth; ++depth) {
      for (int row = 0; row < side; ++row) {
        for (int col = 0; col < side; ++col) {
          sums[row][col] += a_slice[y + 8 * row][depth] * b_slice[depth][x + 16 * col];
        }
      }
    }
    __syncthreads();
  }

  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      const int c_row = first_row + y + 8 * row;
      const int c_col = first_col + x + 16 * col;
      if (c_row < m && c_col < n) c[c_row * n + c_col] = sums[row][col];
    }
  }
}

void matmul_fast(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  multiply<<<grid, block_size>>>(a, b, c, m, n, k);
}
