// Sums each row of a table whose rows differ in length, with one thread for each row.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void sum_rows(const int* const* table, const int* lengths, long long* sums, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;

  const int* cells = table[row];
  const int length = lengths[row];
  // An empty row skips the loop, so its null pointer is never followed and its sum is 0.
  long long sum = 0;
  for (int col = 0; col < length; ++col) sum += cells[col];
  sums[row] = sum;
}

void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows) {
  const int blocks = (rows + block_size - 1) / block_size;
  sum_rows<<<blocks, block_size>>>(table, lengths, sums, rows);
  CUDA_CHECK(cudaGetLastError());
}
