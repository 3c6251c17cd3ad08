// Running sums of each row of a matrix. A row fits in one block.
// Task: chapters/09-scan/scan_block/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int max_cols = 1024;

__global__ void scan_rows(const int* in, int* out, int cols) {
  // TODO: copy the block's row to shared memory.
  // TODO: in each round, add the slot one stride to the left, and then double the stride.
  // TODO: store the row.
}

void scan_block(const int* in, int* out, int rows, int cols) {
  // TODO: launch a block for each row, and check the launch.
}
