// Sums a vector. Each block folds the upper half of what is left onto the lower half.
// Task: chapters/05-reduction/reduce_sequential/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 512;  // A power of two, so that every round pairs all that is left.

__global__ void add_blocks(const int* values, int* sum, int n) {
  // TODO: add this block's values as a tree whose busy threads are neighbours in every round.
}

void reduce_sequential(const int* values, int* sum, int n) {
  // TODO: clear *sum, launch the kernel, and check both.
}
