// A stable sort: for each bit from the lowest up, move the keys with a 0 before those with a 1.
// Task: chapters/09-scan/radix_sort/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: copy the kernels and the host function of your scan_device here.

__global__ void flag_zeros(const unsigned* keys, int* flags, int n, int bit) {
  // TODO: store 1 for a key in which this bit is 0, and 0 for the others.
}

__global__ void split(const unsigned* from, const int* zeros_so_far, unsigned* to, int n, int bit) {
  // TODO: store each key in its place: the zeros first, and each kind in its old order.
}

void radix_sort(const unsigned* in, unsigned* out, int n, int bits) {
  // TODO: allocate the flags and a spare array of keys.
  // TODO: flag, scan and split for each bit, so that the last pass writes to out.
  // TODO: free both.
}
