// Four threads share each row's slots, stop at its padding, and add up in shared memory.
#include "../task.hpp"

constexpr int rows_per_block = 32;
constexpr int sharers = 4;

__global__ void multiply(Ell m, const float* x, float* y) {
  __shared__ double parts[sharers][rows_per_block];
  const int row = blockIdx.x * rows_per_block + threadIdx.x;
  double part = 0;
  for (size_t slot = threadIdx.y; row < m.rows && slot < size_t(m.width); slot += sharers) {
    const float value = m.values[slot * m.rows + row];
    const int col = m.columns[slot * m.rows + row];
    if (col < 0) break;
    part += double(value) * x[col];
  }
  parts[threadIdx.y][threadIdx.x] = part;
  __syncthreads();
  if (threadIdx.y > 0 || row >= m.rows) return;
  for (int other = 1; other < sharers; ++other) part += parts[other][threadIdx.x];
  y[row] = part;
}

void spmv_ell(Ell m, const float* x, float* y) {
  multiply<<<(m.rows - 1) / rows_per_block + 1, dim3(rows_per_block, sharers)>>>(m, x, y);
}
