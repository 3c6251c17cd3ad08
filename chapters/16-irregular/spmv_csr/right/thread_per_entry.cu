// A thread for each entry. It finds its row by a search, and adds its product with an atomic.
#include "../task.hpp"

__global__ void add_products(Csr m, const float* x, float* y) {
  const int entry = blockIdx.x * blockDim.x + threadIdx.x;
  if (entry >= m.entries) return;
  int row = 0;
  for (int step = 1 << (31 - __clz(m.rows)); step > 0; step /= 2) {
    if (row + step < m.rows && m.row_starts[row + step] <= entry) row += step;
  }
  atomicAdd(y + row, m.values[entry] * x[m.columns[entry]]);
}

void spmv_csr(Csr m, const float* x, float* y) {
  cudaMemset(y, 0, sizeof(float) * m.rows);
  add_products<<<m.entries / 128 + 1, 128>>>(m, x, y);
}
