// Keeps the positive values, in order: flag them, scan the flags, and scatter.
// Task: chapters/09-scan/compact/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: copy the kernels and the host function of your scan_device here.

__global__ void flag_positive(const int* in, int* flags, int n) {
  // TODO: store 1 for a value that is kept, and 0 for one that is not.
}

__global__ void scatter(const int* in, const int* kept_so_far, int* out, int* count, int n) {
  // TODO: store each kept value in its place, and let one thread store the count.
}

void compact(const int* in, int* out, int* count, int n) {
  // TODO: allocate the flags; flag, scan and scatter; free the flags.
}
