// Looks readings up in a table that each block keeps in shared memory, with every warp slot in use.
// Task: chapters/15-hardware/table_lookup/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int table_size = 12'000;
constexpr int block_size = 256;  // TODO: how many warps does this put on a multiprocessor?

// The straight line between the two entries on either side of the reading.
__device__ float interpolate(const float* table, float reading) {
  const int entry = static_cast<int>(reading);
  return table[entry] + (reading - entry) * (table[entry + 1] - table[entry]);
}

__global__ void look_up(const float* table, const float* readings, float* out, int n) {
  __shared__ float staged[table_size];
  // TODO: let the block's threads copy the table together, and wait until it is all there.
  // TODO: look the readings up, in a grid-stride loop.
}

void table_lookup(const float* table, const float* readings, float* out, int n) {
  // TODO: ask how many blocks the GPU can run at once, and launch no more than that.
}
