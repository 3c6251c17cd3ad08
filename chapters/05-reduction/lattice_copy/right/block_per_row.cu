// A flat block walks along each row.
__global__ void copy_row(const int* cells, int* copy, int cols) {
  const int start = blockIdx.x * cols;
  for (int col = threadIdx.x; col < cols; col += blockDim.x) copy[start + col] = cells[start + col];
}

void lattice_copy(const int* cells, int* copy, int rows, int cols) {
  copy_row<<<rows, 96>>>(cells, copy, cols);
}
