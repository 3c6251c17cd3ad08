// Every row is an allocation of its own, x is the row, and the sums overwrite the copy of a.
#include <vector>

class DeviceRows {
 public:
  DeviceRows(const int* const* source, int rows, int cols) : rows_(rows) {
    for (int row = 0; row < rows; ++row) {
      cudaMalloc(&rows_[row], cols * sizeof(int));
      cudaMemcpy(rows_[row], source[row], cols * sizeof(int), cudaMemcpyDefault);
    }
    cudaMalloc(&table_, rows * sizeof(int*));
    cudaMemcpy(table_, rows_.data(), rows * sizeof(int*), cudaMemcpyDefault);
  }
  DeviceRows(const DeviceRows&) = delete;
  DeviceRows& operator=(const DeviceRows&) = delete;
  ~DeviceRows() {
    for (int* row : rows_) cudaFree(row);
    cudaFree(table_);
  }

  int** table() const { return table_; }
  const int* row(int index) const { return rows_[index]; }

 private:
  std::vector<int*> rows_;
  int** table_ = nullptr;
};

__global__ void accumulate(int** sums, int** terms, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) sums[row][col] += terms[row][col];
}

void row_pointers_roundtrip(const int* const* a, const int* const* b, int* const* c, int rows,
                            int cols) {
  const DeviceRows sums(a, rows, cols);
  const DeviceRows terms(b, rows, cols);
  const dim3 grid((rows + 15) / 16, (cols + 15) / 16);
  accumulate<<<grid, dim3(16, 16)>>>(sums.table(), terms.table(), rows, cols);
  for (int row = 0; row < rows; ++row) {
    cudaMemcpy(c[row], sums.row(row), cols * sizeof(int), cudaMemcpyDefault);
  }
}
