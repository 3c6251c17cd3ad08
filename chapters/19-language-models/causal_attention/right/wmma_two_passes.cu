// wmma hides which lane has which cell, so scores pass through shared memory. A first pass over the
// keys finds each query's maximum, and so nothing is ever rescaled. Queries are scaled as halves.
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int side = 16;
constexpr int head_size = 128;
constexpr int padded = head_size + 8;
constexpr int warps = 4;
constexpr int rows_per_tile = warps * side;

using Left = wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;
using Tile = half[rows_per_tile][padded];

// Rows past the last token repeat it.
__device__ void load(Tile& tile, const half* matrix, int first, int tokens) {
  __syncthreads();
  for (int row = threadIdx.x / 16; row < rows_per_tile; row += warps * 2) {
    const half* source = &matrix[min(first + row, tokens - 1) * head_size];
    reinterpret_cast<uint4*>(tile[row])[threadIdx.x % 16] =
        reinterpret_cast<const uint4*>(source)[threadIdx.x % 16];
  }
  __syncthreads();
}

__device__ void spill(float (&patch)[side][side + 4], const Sums& sums) {
  __syncwarp();
  wmma::store_matrix_sync(patch[0], sums, side + 4, wmma::mem_row_major);
  __syncwarp();
}

__global__ void attend(const half* q, const half* k, const half* v, half* out, int tokens) {
  __shared__ alignas(32) Tile keys;
  __shared__ alignas(32) Tile values;
  __shared__ alignas(32) float all_scores[warps][side][side + 4];
  __shared__ alignas(32) half all_weights[warps][side][side + 8];
  const int start = blockIdx.y * tokens * head_size;
  const int warp = threadIdx.x / 32;
  const int row = threadIdx.x % 32 / 2;  // Two lanes share a row, and take every other column.
  const int block_query = blockIdx.x * rows_per_tile;
  const int warp_query = block_query + warp * side;
  auto& scores = all_scores[warp];
  auto& weights = all_weights[warp];

  load(keys, q + start, block_query, tokens);
  Left queries[head_size / side];
  Sums sums[head_size / side];
  for (int step = 0; step < head_size / side; ++step) {
    wmma::load_matrix_sync(queries[step], &keys[warp * side][step * side], padded);
    for (half& cell : queries[step].x) cell *= __float2half(0.088388348F);
    wmma::fill_fragment(sums[step], 0.0F);
  }

  float highest = -1e30F;
  float total = 0;
  for (int pass = 0; pass < 2; ++pass) {
    for (int first = 0; first <= block_query; first += rows_per_tile) {
      load(keys, k + start, first, tokens);
      if (pass == 1) load(values, v + start, first, tokens);
      for (int key = 0; key < rows_per_tile && first + key <= warp_query && warp_query < tokens;
           key += side) {
        Sums dots;
        wmma::fill_fragment(dots, 0.0F);
        for (int step = 0; step < head_size / side; ++step) {
          wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::col_major> right;
          wmma::load_matrix_sync(right, &keys[key][step * side], padded);
          wmma::mma_sync(dots, queries[step], right, dots);
        }
        spill(scores, dots);
        for (int col = threadIdx.x % 2; col < side; col += 2) {
          const float score = first + key + col <= warp_query + row ? scores[row][col] : -1e30F;
          if (pass == 0) {
            highest = fmaxf(highest, score);
          } else {
            weights[row][col] = __float2half(expf(score - highest));
            total += __half2float(weights[row][col]);
          }
        }
        if (pass == 0) continue;
        __syncwarp();
        Left left;
        wmma::load_matrix_sync(left, weights[0], side + 8);
        for (int step = 0; step < head_size / side; ++step) {
          wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major> right;
          wmma::load_matrix_sync(right, &values[key][step * side], padded);
          wmma::mma_sync(sums[step], left, right, sums[step]);
        }
      }
    }
    highest = fmaxf(highest, __shfl_xor_sync(~0U, highest, 1));
  }

  total += __shfl_xor_sync(~0U, total, 1);
  for (int step = 0; step < head_size / side; ++step) {
    spill(scores, sums[step]);
    for (int col = threadIdx.x % 2; col < side && warp_query + row < tokens; col += 2) {
      out[start + (warp_query + row) * head_size + step * side + col] =
          __float2half(scores[row][col] / total);
    }
  }
}

void causal_attention(const half* q, const half* k, const half* v, half* out, int heads,
                      int tokens) {
  const dim3 grid((tokens + rows_per_tile - 1) / rows_per_tile, heads);
  attend<<<grid, warps * 32>>>(q, k, v, out, tokens);
}
