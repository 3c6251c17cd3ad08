// Smooths each row many times over. A block keeps its row in shared memory from the first round to
// the last, and the launch says how much that takes.
// Task: chapters/15-hardware/smooth_rows/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void smooth(const int* in, int* out, int cols, int rounds) {
  // TODO: find room for two copies of the row in dynamic shared memory, and load the first.
  // TODO: in each round, fill one copy from the other.
  // TODO: store the copy that was filled last.
}

void smooth_rows(const int* in, int* out, int rows, int cols, int rounds) {
  // TODO: launch a block for each row, with as much shared memory as it needs.
}
