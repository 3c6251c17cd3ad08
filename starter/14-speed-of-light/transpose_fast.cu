// Transposes a matrix, storing whole sectors at every size.
// Task: chapters/14-speed-of-light/transpose_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  // TODO: load a tile into shared memory, with the extra rows that its columns may slide into.
  // TODO: store each column of the tile so that it starts on a sector of `out`.
}

void transpose_fast(const float* in, float* out, int rows, int cols) {
  // TODO: launch enough tiles to reach the last row after sliding, and check the launch.
}
