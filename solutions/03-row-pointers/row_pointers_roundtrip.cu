// c = a + b for tables of rows that live on the host.
#include <vector>

#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

// Both members point to device memory.
struct DeviceMatrix {
  int* cells = nullptr;   // All the rows, one after another.
  int** table = nullptr;  // For each row, where it starts in `cells`.
};

__global__ void add_elements(const int* const* a, const int* const* b, int* const* c, int rows,
                             int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  c[row][col] = a[row][col] + b[row][col];
}

DeviceMatrix allocate_matrix(int rows, int cols) {
  const size_t row_bytes = cols * sizeof(int);
  const size_t table_bytes = rows * sizeof(int*);
  DeviceMatrix matrix;
  CUDA_CHECK(cudaMalloc(&matrix.cells, rows * row_bytes));
  CUDA_CHECK(cudaMalloc(&matrix.table, table_bytes));

  // The host may compute device addresses, but not store them in the device's table directly.
  std::vector<int*> row_starts(rows);
  for (int row = 0; row < rows; ++row) row_starts[row] = matrix.cells + row * cols;
  CUDA_CHECK(cudaMemcpy(matrix.table, row_starts.data(), table_bytes, cudaMemcpyHostToDevice));
  return matrix;
}

void free_matrix(DeviceMatrix matrix) {
  CUDA_CHECK(cudaFree(matrix.table));
  CUDA_CHECK(cudaFree(matrix.cells));
}

// The host's rows lie anywhere, so each takes a copy of its own, in both directions.
void upload(DeviceMatrix to, const int* const* from, int rows, int cols) {
  const size_t row_bytes = cols * sizeof(int);
  for (int row = 0; row < rows; ++row) {
    CUDA_CHECK(cudaMemcpy(to.cells + row * cols, from[row], row_bytes, cudaMemcpyHostToDevice));
  }
}

void download(int* const* to, DeviceMatrix from, int rows, int cols) {
  const size_t row_bytes = cols * sizeof(int);
  for (int row = 0; row < rows; ++row) {
    CUDA_CHECK(cudaMemcpy(to[row], from.cells + row * cols, row_bytes, cudaMemcpyDeviceToHost));
  }
}

void row_pointers_roundtrip(const int* const* a, const int* const* b, int* const* c, int rows,
                            int cols) {
  const DeviceMatrix device_a = allocate_matrix(rows, cols);
  const DeviceMatrix device_b = allocate_matrix(rows, cols);
  const DeviceMatrix device_c = allocate_matrix(rows, cols);
  upload(device_a, a, rows, cols);
  upload(device_b, b, rows, cols);

  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  add_elements<<<grid, block>>>(device_a.table, device_b.table, device_c.table, rows, cols);
  CUDA_CHECK(cudaGetLastError());

  download(c, device_c, rows, cols);
  free_matrix(device_a);
  free_matrix(device_b);
  free_matrix(device_c);
}
