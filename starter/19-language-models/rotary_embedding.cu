// Turns each pair of a head's cells by an angle that depends on the token's position, in place.
// Task: chapters/19-language-models/rotary_embedding/task.hpp
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int head_size = 128;
constexpr int pairs = head_size / 2;
constexpr int threads_per_head = pairs / pack_size;
constexpr int heads_at_once = 16;

__global__ void rotate_heads(half* x, const int* positions, const float* cosines,
                             const float* sines, int heads) {
  // TODO: load the cosines and sines of the thread's eight pairs, for the block's token.
  // TODO: for each of the thread's heads, load both packs, turn them, and store both.
}

void rotary_embedding(half* x, const int* positions, const float* cosines, const float* sines,
                      int tokens, int heads) {
  // TODO: launch a block for each token, and check the launch.
}
