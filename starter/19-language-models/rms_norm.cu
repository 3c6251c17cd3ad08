// Divides each row by its root mean square. A block keeps its row in registers, and reads it once.
// Task: chapters/19-language-models/rms_norm/task.hpp
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int packs_per_thread = 4;
constexpr int cols_per_warp = warp_size * packs_per_thread * pack_size;
constexpr int most_warps = 32;
constexpr float epsilon = 1e-5F;

__global__ void normalize_rows(const half* __restrict__ in, const half* __restrict__ gain,
                               half* __restrict__ out, int cols) {
  // TODO: load the thread's packs of the block's row, and keep them.
  // TODO: sum their squares over the block.
  // TODO: scale the packs, apply the gain, and store each with one assignment.
}

void rms_norm(const half* in, const half* gain, half* out, int rows, int cols) {
  // TODO: launch a block for each row, with as many warps as the row needs, and check the launch.
}
