// One kernel, with a thread for each row, multiplies three CSR matrices by a vector. They have the
// same rows and the same entries, and differ only in where the rows start.
//   ./workbook run chapters/16-irregular/examples/uneven_rows.cu --optimized --counters
#include <cstdio>
#include <vector>

#include "../../cuda_check.hpp"

constexpr int rows = 8192;
constexpr int entries = 16 * rows;
constexpr int block_size = 256;

__global__ void multiply(const int* row_starts, const int* columns, const float* values,
                         const float* x, float* y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int entry = row_starts[row]; entry < row_starts[row + 1]; ++entry) {
    sum += values[entry] * x[columns[entry]];
  }
  y[row] = sum;
}

template <class T>
T* upload(const std::vector<T>& cells) {
  T* copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, cells.size() * sizeof(T)));
  CUDA_CHECK(cudaMemcpy(copy, cells.data(), cells.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

// Every row has 8 entries, and one row in each `period` has all that are left over.
std::vector<int> starts_with_long_rows(int period) {
  constexpr int short_length = 8;
  const int extra = (entries / rows - short_length) * period;
  std::vector<int> starts(rows + 1);
  for (int row = 0; row < rows; ++row) {
    starts[row + 1] = starts[row] + short_length + (row % period == 0 ? extra : 0);
  }
  return starts;
}

int main() {
  std::vector<int> host_columns(entries);
  for (int entry = 0; entry < entries; ++entry) host_columns[entry] = entry % rows;
  int* columns = upload(host_columns);
  float* values = upload(std::vector<float>(entries, 1));
  float* x = upload(std::vector<float>(rows, 1));
  float* y = upload(std::vector<float>(rows));

  int wrong = 0;
  std::vector<int*> all_starts;
  for (const int period : {1, 32, rows}) {
    const std::vector<int> starts = starts_with_long_rows(period);
    all_starts.push_back(upload(starts));
    multiply<<<rows / block_size, block_size>>>(all_starts.back(), columns, values, x, y);
    CUDA_CHECK(cudaGetLastError());

    // All values are 1, so each sum is its row's length.
    std::vector<float> sums(rows);
    CUDA_CHECK(cudaMemcpy(sums.data(), y, rows * sizeof(float), cudaMemcpyDeviceToHost));
    for (int row = 0; row < rows; ++row) wrong += sums[row] != starts[row + 1] - starts[row];
    std::printf("One row in %d has %.0f entries.\n", period, sums[0]);
  }

  for (int* starts : all_starts) CUDA_CHECK(cudaFree(starts));
  CUDA_CHECK(cudaFree(y));
  CUDA_CHECK(cudaFree(x));
  CUDA_CHECK(cudaFree(values));
  CUDA_CHECK(cudaFree(columns));
  return wrong == 0 ? 0 : 1;
}
