// Each thread looks up its three rows once and walks along them, on a stream of its own.
__global__ void add_rows(const int* const* a, const int* const* b, int* const* c, int rows,
                         int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const int* left = a[row];
  const int* right = b[row];
  int* sums = c[row];
  for (int col = 0; col < cols; ++col) sums[col] = left[col] + right[col];
}

void row_pointers_add(const int* const* a, const int* const* b, int* const* c, int rows, int cols) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  add_rows<<<(rows + 63) / 64, 64, 0, stream>>>(a, b, c, rows, cols);
  cudaStreamDestroy(stream);
}
