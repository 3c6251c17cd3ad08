// c = a + b for matrices whose rows are padded.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

// A pitch counts bytes, so the step from row to row is taken on a pointer to char.
__device__ const float* row_start(const float* matrix, size_t pitch, int row) {
  return reinterpret_cast<const float*>(reinterpret_cast<const char*>(matrix) + row * pitch);
}

__device__ float* row_start(float* matrix, size_t pitch, int row) {
  return reinterpret_cast<float*>(reinterpret_cast<char*>(matrix) + row * pitch);
}

__global__ void add_elements(const float* a, size_t a_pitch, const float* b, size_t b_pitch,
                             float* c, size_t c_pitch, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  // The pitch says where a row starts, but `cols` still says where it ends.
  if (row >= rows || col >= cols) return;
  const float* a_row = row_start(a, a_pitch, row);
  const float* b_row = row_start(b, b_pitch, row);
  float* c_row = row_start(c, c_pitch, row);
  c_row[col] = a_row[col] + b_row[col];
}

void matrix_add_pitched(const float* a, size_t a_pitch, const float* b, size_t b_pitch, float* c,
                        size_t c_pitch, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  add_elements<<<grid, block>>>(a, a_pitch, b, b_pitch, c, c_pitch, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
