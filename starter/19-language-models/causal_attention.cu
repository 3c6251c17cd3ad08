// Causal attention on tensor cores. A block has 128 queries of one head, and walks through the
// keys up to its last query. Scores and weights never leave the registers.
// Task: chapters/19-language-models/causal_attention/task.hpp
#include "../../chapters/19-language-models/patches.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int head_size = 128;
constexpr int warps_per_block = 4;
constexpr int strips_per_warp = 2;  // A strip is 16 queries. Both use each patch that is loaded.
constexpr int keys_per_tile = 64;

constexpr int block_size = warps_per_block * warp_size;
constexpr int queries_per_warp = strips_per_warp * patch_side;
constexpr int queries_per_block = warps_per_block * queries_per_warp;
constexpr int patches_per_head = head_size / patch_side;
constexpr int patches_per_tile = keys_per_tile / patch_side;
constexpr int lanes_per_row = 4;

// log2(e) / sqrt(128). It turns a dot product into the power of two that is its weight.
constexpr float scale = 0.12751743F;
// A maximum may lag behind by this much. Weights then stay below 2^8, which a half can hold.
constexpr float harmless_rise = 8 / scale;

using QueryTile = Tile<queries_per_block, head_size>;
using KeyTile = Tile<keys_per_tile, head_size>;

struct Tiles {
  QueryTile queries;
  KeyTile keys;
  KeyTile values;
};

// The dot products of a strip with a tile of keys, and later their weights.
using Scores = Sums[patches_per_tile];

// The online softmax of a strip. A lane has a part of two of its rows.
struct Strip {
  float max_scores[2] = {-INFINITY, -INFINITY};
  float weight_sums[2] = {};  // Of this lane's columns only.
  Sums sums[patches_per_head] = {};

  __device__ void weigh(Scores& scores) {
    // TODO: raise the maxima, shrink both kinds of sum to match, and turn scores into weights.
  }

  __device__ void store(half* out, int first_query, int tokens) const {
    // TODO: finish each row's sum of weights, divide by it, and store the rows that exist.
  }
};

template <int rows>
__device__ void start_copy(Tile<rows, head_size>& tile, const half* matrix, int first_row,
                           int tokens) {
  // TODO: start the thread's share of the copies. Rows past the last token become zeros.
}

__global__ void __launch_bounds__(block_size)
    attend(const half* q, const half* k, const half* v, half* out, int tokens) {
  // TODO: declare the tiles, and copy the block's queries.
  // TODO: for each tile of keys that the block can see: multiply, mask, weigh and multiply again.
  // TODO: store the strips.
}

void causal_attention(const half* q, const half* k, const half* v, half* out, int heads,
                      int tokens) {
  // TODO: allow the kernel its shared memory, launch it, and check both.
}
