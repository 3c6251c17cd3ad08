// Causal attention on tensor cores. A block has 128 queries of one head, and walks through the
// keys up to its last query. Scores and weights never leave the registers.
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

  // Shrinks all that was weighted against the old maxima.
  __device__ void raise_to(const float (&lanes_max)[2]) {
    float shrink[2];
    for (int row = 0; row < 2; ++row) {
      const float new_max = max_of_lanes<lanes_per_row>(lanes_max[row]);
      shrink[row] = fast_exp2((max_scores[row] - new_max) * scale);
      max_scores[row] = new_max;
      weight_sums[row] *= shrink[row];
    }
    for (Sums& patch : sums) {
      for (int cell = 0; cell < cells_per_lane; ++cell) {
        patch.cells[cell] *= shrink[Sums::which_row(cell)];
      }
    }
  }

  // Turns scores into weights.
  __device__ void weigh(Scores& scores) {
    float lanes_max[2] = {max_scores[0], max_scores[1]};
    for (const Sums& patch : scores) {
      for (int cell = 0; cell < cells_per_lane; ++cell) {
        const int row = Sums::which_row(cell);
        lanes_max[row] = fmaxf(lanes_max[row], patch.cells[cell]);
      }
    }
    const float rise = fmaxf(lanes_max[0] - max_scores[0], lanes_max[1] - max_scores[1]);
    if (__any_sync(all_lanes, rise > harmless_rise)) raise_to(lanes_max);

    for (Sums& patch : scores) {
      for (int cell = 0; cell < cells_per_lane; ++cell) {
        const int row = Sums::which_row(cell);
        patch.cells[cell] = fast_exp2(patch.cells[cell] * scale - max_scores[row] * scale);
        weight_sums[row] += patch.cells[cell];
      }
    }
  }

  __device__ void store(half* out, int first_query, int tokens) const {
    const float shares[2] = {1 / sum_of_lanes<lanes_per_row>(weight_sums[0]),
                             1 / sum_of_lanes<lanes_per_row>(weight_sums[1])};
#pragma unroll
    for (int patch = 0; patch < patches_per_head; ++patch) {
#pragma unroll
      for (int cell = 0; cell < cells_per_lane; cell += 2) {
        const int row = first_query + Sums::row_of(cell);
        const int col = patch * patch_side + Sums::col_of(cell);
        if (row >= tokens) continue;
        const float share = shares[Sums::which_row(cell)];
        *reinterpret_cast<half2*>(&out[row * head_size + col]) =
            __floats2half2_rn(sums[patch].cells[cell] * share, sums[patch].cells[cell + 1] * share);
      }
    }
  }
};

// Rows past the last token become zeros. The causal mask hides such keys from every real query.
template <int rows>
__device__ void start_copy(Tile<rows, head_size>& tile, const half* matrix, int first_row,
                           int tokens) {
  constexpr int packs_per_row = head_size / pack_size;
  constexpr int rows_per_step = block_size / packs_per_row;
  const int col = threadIdx.x % packs_per_row * pack_size;
  const int own_row = threadIdx.x / packs_per_row;
  const half* source = &matrix[(first_row + own_row) * head_size + col];
#pragma unroll
  for (int step = 0; step < rows; step += rows_per_step) {
    const int row = own_row + step;
    tile.start_copy(row, col, source + step * head_size, first_row + row < tokens);
  }
}

__device__ void add_scores(Scores (&scores)[strips_per_warp], const Tiles& tiles, int warp_row) {
#pragma unroll
  for (int col = 0; col < head_size; col += patch_side) {
    Factor queries[strips_per_warp];
    for (int strip = 0; strip < strips_per_warp; ++strip) {
      queries[strip] = tiles.queries.left(warp_row + strip * patch_side, col);
    }
    for (int patch = 0; patch < patches_per_tile; ++patch) {
      const Factor keys = tiles.keys.right_from_rows(patch * patch_side, col);
      for (int strip = 0; strip < strips_per_warp; ++strip) {
        multiply_add(scores[strip][patch], queries[strip], keys);
      }
    }
  }
}

__device__ void hide_later_keys(Scores& scores, int first_query, int first_key) {
  for (int patch = 0; patch < patches_per_tile; ++patch) {
    for (int cell = 0; cell < cells_per_lane; ++cell) {
      const int query = first_query + Sums::row_of(cell);
      const int key = first_key + patch * patch_side + Sums::col_of(cell);
      if (key > query) scores[patch].cells[cell] = -INFINITY;
    }
  }
}

__device__ void add_values(Strip (&strips)[strips_per_warp],
                           const Scores (&weights)[strips_per_warp], const KeyTile& tile) {
#pragma unroll
  for (int step = 0; step < patches_per_tile; ++step) {
    for (int patch = 0; patch < patches_per_head; ++patch) {
      const Factor values = tile.right_from_cols(step * patch_side, patch * patch_side);
      for (int strip = 0; strip < strips_per_warp; ++strip) {
        multiply_add(strips[strip].sums[patch], as_left(weights[strip][step]), values);
      }
    }
  }
}

__global__ void __launch_bounds__(block_size)
    attend(const half* q, const half* k, const half* v, half* out, int tokens) {
  extern __shared__ Tiles dynamic_tiles[];
  Tiles& tiles = dynamic_tiles[0];
  const int head_start = blockIdx.x * tokens * head_size;
  // The last queries have the most keys, so their blocks start first.
  const int block_query = (gridDim.y - 1 - blockIdx.y) * queries_per_block;
  const int end_of_keys = min(block_query + queries_per_block, tokens);
  const int warp_row = threadIdx.x / warp_size * queries_per_warp;
  const int warp_query = block_query + warp_row;

  start_copy(tiles.queries, q + head_start, block_query, tokens);
  start_copy(tiles.keys, k + head_start, 0, tokens);
  Strip strips[strips_per_warp];
  for (int first_key = 0; first_key < end_of_keys; first_key += keys_per_tile) {
    wait_for_copies();
    __syncthreads();  // The keys are here, and nobody still reads the last values.
    start_copy(tiles.values, v + head_start, first_key, tokens);
    Scores scores[strips_per_warp] = {};
    add_scores(scores, tiles, warp_row);

    wait_for_copies();
    __syncthreads();  // The values are here, and nobody still reads the keys.
    const int next_key = first_key + keys_per_tile;
    if (next_key < end_of_keys) start_copy(tiles.keys, k + head_start, next_key, tokens);
    if (next_key > warp_query) {
      for (int strip = 0; strip < strips_per_warp; ++strip) {
        hide_later_keys(scores[strip], warp_query + strip * patch_side, first_key);
      }
    }
#pragma unroll
    for (int strip = 0; strip < strips_per_warp; ++strip) strips[strip].weigh(scores[strip]);
    add_values(strips, scores, tiles.values);
  }

#pragma unroll
  for (int strip = 0; strip < strips_per_warp; ++strip) {
    strips[strip].store(out + head_start, warp_query + strip * patch_side, tokens);
  }
}

void causal_attention(const half* q, const half* k, const half* v, half* out, int heads,
                      int tokens) {
  CUDA_CHECK(
      cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Tiles)));
  const dim3 grid(heads, (tokens + queries_per_block - 1) / queries_per_block);
  attend<<<grid, block_size, sizeof(Tiles)>>>(q, k, v, out, tokens);
  CUDA_CHECK(cudaGetLastError());
}
