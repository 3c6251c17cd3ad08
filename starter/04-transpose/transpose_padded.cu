// A tiled transpose without bank conflicts.
// Task: chapters/04-transpose/transpose_padded/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;

// TODO: write the kernel. Start from your transpose_tiled, and change how the tile is laid out.

void transpose_padded(const float* in, float* out, int rows, int cols) {
  // TODO: launch a block for each tile, and check the launch.
}
