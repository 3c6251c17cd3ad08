// Multiplies a CSR matrix by a vector. A group of neighbouring lanes shares each row.
#include "../../chapters/16-irregular/spmv_csr/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
// Eight entries fill a sector. More lanes would mostly be idle on short rows.
constexpr int lanes_per_row = 8;
constexpr int rows_per_block = block_size / lanes_per_row;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. The first lane of each group gets the group's sum.
__device__ float group_sum(float value) {
  for (int offset = lanes_per_row / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(all_lanes, value, offset);
  }
  return value;
}

__global__ void multiply_rows(Csr matrix, const float* x, float* y) {
  const int row = blockIdx.x * rows_per_block + threadIdx.x / lanes_per_row;
  const int member = threadIdx.x % lanes_per_row;

  // Groups past the last row stay for the shuffles, and bring a zero.
  float sum = 0;
  if (row < matrix.rows) {
    const int end = matrix.row_starts[row + 1];
    for (int entry = matrix.row_starts[row] + member; entry < end; entry += lanes_per_row) {
      sum += matrix.values[entry] * x[matrix.columns[entry]];
    }
  }
  sum = group_sum(sum);
  if (row < matrix.rows && member == 0) y[row] = sum;
}

void spmv_csr(Csr matrix, const float* x, float* y) {
  const int blocks = (matrix.rows + rows_per_block - 1) / rows_per_block;
  multiply_rows<<<blocks, block_size>>>(matrix, x, y);
  CUDA_CHECK(cudaGetLastError());
}
