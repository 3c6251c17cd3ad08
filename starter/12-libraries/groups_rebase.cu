// Subtracts a vector's least value from all of it in one launch, with barriers for the whole grid.
// Task: chapters/12-libraries/groups_rebase/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: include <cooperative_groups.h> and <cooperative_groups/reduce.h>.

constexpr int warp_size = 32;
constexpr int block_size = 256;

__global__ void rebase(const int* in, int* out, int* lowest, int n) {
  // TODO: let one thread start *lowest at the identity, and wait for the grid.
  // TODO: find each warp's least value, fold it into *lowest, and wait for the grid.
  // TODO: subtract *lowest from every value.
}

void groups_rebase(const int* in, int* out, int* lowest, int n) {
  // TODO: find how many blocks can run at once, and launch at most that many, cooperatively.
}
