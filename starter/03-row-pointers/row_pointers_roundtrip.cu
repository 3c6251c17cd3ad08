// c = a + b for tables of rows that live on the host.
// Task: chapters/03-row-pointers/row_pointers_roundtrip/task.hpp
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
  // TODO: your kernel from row_pointers_add.
}

DeviceMatrix allocate_matrix(int rows, int cols) {
  DeviceMatrix matrix;
  // TODO: allocate the cells and the table. Wrap every CUDA call in CUDA_CHECK.

  // TODO: list the rows' device addresses on the host, and copy the list into the table.
  return matrix;
}

void row_pointers_roundtrip(const int* const* a, const int* const* b, int* const* c, int rows,
                            int cols) {
  // TODO: allocate three matrices on the device, and copy the rows of a and b there.

  // TODO: launch add_elements on the device's tables, and check the launch.

  // TODO: copy the sums back into the rows of c.

  // TODO: free all that you allocated.
}
