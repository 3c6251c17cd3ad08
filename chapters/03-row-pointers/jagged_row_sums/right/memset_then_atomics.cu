// The sums are cleared first, so empty rows are never written. A warp shares each of the others.
constexpr int lanes = 32;
constexpr int rows_per_block = 4;

__global__ void add_parts(const int* const* table, const int* lengths, unsigned long long* sums,
                          int rows) {
  const int row = blockIdx.x * rows_per_block + threadIdx.y;
  if (row >= rows || table[row] == nullptr) return;
  long long part = 0;
  for (int col = threadIdx.x; col < lengths[row]; col += lanes) part += table[row][col];
  if (part != 0) atomicAdd(&sums[row], static_cast<unsigned long long>(part));
}

void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows) {
  cudaMemset(sums, 0, rows * sizeof(long long));
  add_parts<<<(rows - 1) / rows_per_block + 1, dim3(lanes, rows_per_block)>>>(
      table, lengths, reinterpret_cast<unsigned long long*>(sums), rows);
}
