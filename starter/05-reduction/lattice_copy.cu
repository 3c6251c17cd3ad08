// Copies a lattice with one thread for each cell.
// Task: chapters/05-reduction/lattice_copy/task.hpp
#include "../../chapters/cuda_check.hpp"

__global__ void copy_cells(const int* cells, int* copy, int rows, int cols) {
  // TODO: find this thread's row and column, and copy that cell if there is one.
}

void lattice_copy(const int* cells, int* copy, int rows, int cols) {
  // TODO: cover the lattice with two-dimensional blocks, and check the launch.
}
