// Multiplies an ELL matrix by a vector. Each row has a thread, and neighbouring rows' slots are
// neighbours in memory.
#include "../../chapters/16-irregular/spmv_ell/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int padding = -1;

__global__ void multiply_rows(Ell matrix, const float* x, float* y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= matrix.rows) return;
  float sum = 0;
  for (int slot = 0; slot < matrix.width; ++slot) {
    const int index = slot * matrix.rows + row;
    const int col = matrix.columns[index];
    if (col != padding) sum += matrix.values[index] * x[col];
  }
  y[row] = sum;
}

void spmv_ell(Ell matrix, const float* x, float* y) {
  const int blocks = (matrix.rows + block_size - 1) / block_size;
  multiply_rows<<<blocks, block_size>>>(matrix, x, y);
  CUDA_CHECK(cudaGetLastError());
}
