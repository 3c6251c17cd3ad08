// Sums each row of a table whose rows differ in length, with one thread for each row.
// Task: chapters/03-row-pointers/jagged_row_sums/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: write a kernel in which each thread sums one row. Remember that a row may be empty.

void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows) {
  // TODO: launch enough threads to cover the rows, and check the launch.
}
