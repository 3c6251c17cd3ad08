// Running sums of a vector of any length: scan the tiles, scan their totals, and add those back.
// Task: chapters/09-scan/scan_device/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 256;

__global__ void scan_tiles(const int* in, int* out, int* totals, int n) {
  // TODO: scan the block's tile on its own, and store the tile's total too.
}

__global__ void add_earlier_tiles(int* out, const int* scanned_totals, int n) {
  // TODO: add the sum of all earlier tiles to each value.
}

void scan_device(const int* in, int* out, int n) {
  // TODO: allocate the totals, and scan the tiles.
  // TODO: if there are several tiles, scan their totals and add them back.
  // TODO: free the totals.
}
