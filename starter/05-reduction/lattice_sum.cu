// Sums a lattice exactly.
// Task: chapters/05-reduction/lattice_sum/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: write a kernel in which each block adds up its cells in 64 bits, and adds that to *total.

void lattice_sum(const int* cells, long long* total, int rows, int cols) {
  // TODO: clear *total, launch the kernel, and check both.
}
