// Each of 12 entries has a thread, which finds the row that owns it. The rows that own anything are
// then listed, each of them once.
//   ./workbook run chapters/16-irregular/examples/owners.cu
#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int rows = 7;
constexpr int entries = 12;

struct Table {
  int row_starts[rows + 1];
  int owners[entries];
  int is_listed[rows];
  int list[rows];
  int list_length;
};

// How many of the sorted numbers are at most `limit`.
__device__ int count_at_most(const int* sorted, int length, int limit) {
  int low = 0;
  int high = length;
  while (low < high) {  // The answer is from low to high, both included.
    const int middle = (low + high) / 2;
    if (sorted[middle] <= limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

__global__ void find_owners(Table* table) {
  const int entry = threadIdx.x;
  const int row = count_at_most(table->row_starts, rows, entry) - 1;
  table->owners[entry] = row;

  const bool is_first = atomicCAS(&table->is_listed[row], 0, 1) == 0;
  if (is_first) table->list[atomicAdd(&table->list_length, 1)] = row;
}

int main() {
  Table table{{0, 0, 3, 4, 4, 4, 12, 12}};
  Table* device_table = nullptr;
  CUDA_CHECK(cudaMalloc(&device_table, sizeof table));
  CUDA_CHECK(cudaMemcpy(device_table, &table, sizeof table, cudaMemcpyHostToDevice));
  find_owners<<<1, entries>>>(device_table);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(&table, device_table, sizeof table, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_table));

  int wrong = 0;
  for (int entry = 0; entry < entries; ++entry) {
    const int row = table.owners[entry];
    std::printf("Entry %d is in row %d.\n", entry, row);
    wrong += entry < table.row_starts[row] || entry >= table.row_starts[row + 1];
  }
  std::printf("Rows listed: %d\n", table.list_length);
  return wrong == 0 && table.list_length == 3 ? 0 : 1;
}
