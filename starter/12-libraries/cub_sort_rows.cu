// Sorts each row of a matrix within one block, with CUB's primitives to load, sort and store it.
// Task: chapters/12-libraries/cub_sort_rows/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: include block_load.cuh, block_radix_sort.cuh and block_store.cuh from <cub/block/>.

constexpr int block_size = 128;
constexpr int items_per_thread = 8;

__global__ void sort_rows(const int* in, int* out, int cols) {
  // TODO: name the three primitives' types, and give them their shared memory.
  // TODO: load the block's row, and pad it to a whole tile.
  // TODO: sort it, and store it without the padding.
}

void cub_sort_rows(const int* in, int* out, int rows, int cols) {
  // TODO: launch a block for each row, and check the launch.
}
