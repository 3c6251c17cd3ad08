// The offsets travel as one more row, after the readings in a single allocation.
__global__ void subtract_last_row(int* table, int cells, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < cells) table[index] -= table[cells + index % cols];
}

void fix_copy_size(const int* readings, const int* offsets, int* corrected, int rows, int cols) {
  const int cells = rows * cols;
  int* table = nullptr;
  cudaMalloc(&table, sizeof(int) * (cells + cols));
  cudaMemcpy(table, readings, sizeof(int) * cells, cudaMemcpyDefault);
  cudaMemcpy(table + cells, offsets, sizeof(int) * cols, cudaMemcpyDefault);
  subtract_last_row<<<(cells + 127) / 128, 128>>>(table, cells, cols);
  cudaMemcpy(corrected, table, sizeof(int) * cells, cudaMemcpyDefault);
  cudaFree(table);
}
