// Draws a token from each row of logits. Each warp of a block sums the weights of one stretch of
// the row, and only the stretch in which the draw falls is scanned.
// Task: chapters/19-language-models/sample_tokens/task.hpp
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warps_per_block =
    32;  // As many as a warp has lanes, so one warp can scan their sums.
constexpr int cols_per_step = warp_size * pack_size;

// The columns from `begin` up to `end`.
struct Stretch {
  int begin;
  int end;
};

__global__ void __launch_bounds__(warps_per_block* warp_size)
    sample_rows(const half* logits, const float* draws, int* tokens, int cols, float temperature,
                float min_p) {
  // TODO: give each warp a stretch of the block's row, and find the row's largest logit.
  // TODO: sum the weights of each stretch, and find the stretch that the point lies in.
  // TODO: let that stretch's warp scan it, and store the token.
}

void sample_tokens(const half* logits, const float* draws, int* tokens, int rows, int cols,
                   float temperature, float min_p) {
  // TODO: launch a block for each row, and check the launch.
}
