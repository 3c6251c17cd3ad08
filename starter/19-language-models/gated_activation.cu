// Multiplies the second half of each row by the SiLU of its first half, in one pass over memory.
// Task: chapters/19-language-models/gated_activation/task.hpp
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void apply_gates(const half* in, half* out, int rows, int cols) {
  // TODO: find the row and column of the thread's pack of `out`, if it has one.
  // TODO: load a pack of gates and a pack of values, and store a pack of results.
}

void gated_activation(const half* in, half* out, int rows, int cols) {
  // TODO: launch a thread for each pack of `out`, and check the launch.
}
