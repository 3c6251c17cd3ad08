// An inclusive scan in one pass.
// Task: chapters/14-speed-of-light/scan_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: choose how a tile posts its status and its sum in one 64-bit word.

// TODO: write a function in which a warp looks back, and returns the sum of all earlier tiles.

// TODO: write a kernel that takes a tile, loads it, posts its sum, looks back, scans and stores.

void scan_fast(const int* in, int* out, int n) {
  // TODO: get cleared memory for the tiles' words and a counter, launch the kernel, and check it.
}
