// One new token of each sequence attends to a paged cache. A warp takes a chunk of one sequence for
// all the queries of a group, and a second kernel merges the chunks.
#include "../../chapters/19-language-models/paged_decode/task.hpp"
#include "../../chapters/19-language-models/patches.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int head_size = 128;
constexpr int page_size = 16;  // Also the side of a patch.
constexpr int group_size = 4;
constexpr int chunk_size = 512;
constexpr int patches_per_head = head_size / patch_side;
constexpr int lanes_per_row = 4;
constexpr float scale = 0.088388348F;  // 1 / sqrt(128)

using PageTile = Tile<page_size, head_size>;

struct Stage {
  PageTile keys;
  PageTile values;
};

// What one query has gathered from one chunk.
struct Partial {
  float max_score;
  float weight_sum;
  float sums[head_size];
};

// The online softmax of a group. Its queries are the first four rows of a patch, so only the upper
// of a lane's two rows can matter.
struct Group {
  Factor queries[patches_per_head];
  float max_score = -INFINITY;
  float weight_sum = 0;  // Of this lane's columns only.
  Sums sums[patches_per_head] = {};

  // Only the first `tokens` slots of the page count.
  __device__ void add(const Stage& page, int tokens) {
    Sums scores = {};
#pragma unroll
    for (int patch = 0; patch < patches_per_head; ++patch) {
      multiply_add(scores, queries[patch], page.keys.right_from_rows(0, patch * patch_side));
    }

    float new_max = max_score;
    for (int cell = 0; cell < cells_per_lane; ++cell) {
      const bool counts = Sums::which_row(cell) == 0 && Sums::col_of(cell) < tokens;
      scores.cells[cell] = counts ? scores.cells[cell] * scale : -INFINITY;
      new_max = fmaxf(new_max, scores.cells[cell]);
    }
    new_max = max_of_lanes<lanes_per_row>(new_max);
    const float shrink = __expf(max_score - new_max);
    max_score = new_max;
    weight_sum *= shrink;
    for (float& score : scores.cells) {
      score = __expf(score - new_max);
      weight_sum += score;
    }

    const Factor weights = as_left(scores);
#pragma unroll
    for (int patch = 0; patch < patches_per_head; ++patch) {
      for (float& sum : sums[patch].cells) sum *= shrink;
      multiply_add(sums[patch], weights, page.values.right_from_cols(0, patch * patch_side));
    }
  }

  // The partials of one query follow those of the last at a distance of `stride`.
  __device__ void store(Partial* partials, int stride) const {
    const float total = sum_of_lanes<lanes_per_row>(weight_sum);
    const int row = Sums::row_of(0);
    if (row >= group_size) return;
    Partial& partial = partials[row * stride];
    if (Sums::col_of(0) == 0) {
      partial.max_score = max_score;
      partial.weight_sum = total;
    }
#pragma unroll
    for (int patch = 0; patch < patches_per_head; ++patch) {
      for (int cell = 0; cell < cells_per_lane; ++cell) {
        if (Sums::which_row(cell) != 0) continue;
        partial.sums[patch * patch_side + Sums::col_of(cell)] = sums[patch].cells[cell];
      }
    }
  }
};

// The tile's other rows become zeros. An unused slot may hold NaN, which survives a weight of 0.
__device__ void start_copy(PageTile& tile, const half* source, int real_rows) {
#pragma unroll
  for (int step = 0; step < page_size * head_size; step += warp_size * pack_size) {
    const int first = step + threadIdx.x * pack_size;
    const int row = first / head_size;
    tile.start_copy(row, first % head_size, source + first, row < real_rows);
  }
}

// The grid is groups x chunks x sequences, and a block is one warp.
__global__ void __launch_bounds__(warp_size)
    attend_to_chunks(const half* q, PagedCache cache, Partial* partials) {
  __shared__ Stage stages[2];
  const int chunk = blockIdx.y;
  const int sequence = blockIdx.z;
  const int begin = chunk * chunk_size;
  const int end = min(begin + chunk_size, cache.lengths[sequence]);
  if (begin >= end) return;
  const int first_head = (sequence * cache.groups + blockIdx.x) * group_size;

  const auto start_page = [&](Stage& stage, int first) {
    // The cache has more cells than an int can count.
    const std::size_t page = cache.page_table[sequence * cache.table_cols + first / page_size];
    const std::size_t start = (page * cache.groups + blockIdx.x) * page_size * head_size;
    start_copy(stage.keys, &cache.keys[start], end - first);
    start_copy(stage.values, &cache.values[start], end - first);
  };

  // The queries pass through the stage that the first page leaves free.
  start_copy(stages[1].keys, &q[first_head * head_size], group_size);
  start_page(stages[0], begin);
  wait_for_copies();
  __syncthreads();
  Group group;
#pragma unroll
  for (int patch = 0; patch < patches_per_head; ++patch) {
    group.queries[patch] = stages[1].keys.left(0, patch * patch_side);
  }

  for (int first = begin, stage = 0; first < end; first += page_size, stage = 1 - stage) {
    wait_for_copies();
    __syncthreads();  // This stage is full, and nobody still reads the other.
    if (first + page_size < end) start_page(stages[1 - stage], first + page_size);
    group.add(stages[stage], end - first);
  }
  group.store(&partials[first_head * gridDim.y + chunk], gridDim.y);
}

// The grid is query heads x sequences, and a block has a thread for each column.
__global__ void merge_chunks(const Partial* partials, const int* lengths, half* out,
                             int most_chunks) {
  const int sequence = blockIdx.y;
  const int row = sequence * gridDim.x + blockIdx.x;
  const int col = threadIdx.x;
  const Partial* own = &partials[row * most_chunks];
  const int chunks = (lengths[sequence] + chunk_size - 1) / chunk_size;

  float max_score = -INFINITY;
  for (int chunk = 0; chunk < chunks; ++chunk) max_score = fmaxf(max_score, own[chunk].max_score);
  float weight_sum = 0;
  float sum = 0;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const float shrink = __expf(own[chunk].max_score - max_score);
    weight_sum += own[chunk].weight_sum * shrink;
    sum += own[chunk].sums[col] * shrink;
  }
  out[row * head_size + col] = __float2half(sum / weight_sum);
}

// Allocation is slow, so the memory is kept for the next call.
Partial* room_for_partials(int count) {
  static Partial* partials = nullptr;
  static int capacity = 0;
  if (count > capacity) {
    CUDA_CHECK(cudaFree(partials));
    CUDA_CHECK(cudaMalloc(&partials, count * sizeof(Partial)));
    capacity = count;
  }
  return partials;
}

void paged_decode(const half* q, PagedCache cache, half* out, int sequences) {
  // The lengths are on the device, but none exceeds what a row of the table can hold.
  const int most_chunks = (cache.table_cols * page_size + chunk_size - 1) / chunk_size;
  const int heads = cache.groups * group_size;
  Partial* partials = room_for_partials(sequences * heads * most_chunks);
  attend_to_chunks<<<dim3(cache.groups, most_chunks, sequences), warp_size>>>(q, cache, partials);
  CUDA_CHECK(cudaGetLastError());
  merge_chunks<<<dim3(heads, sequences), head_size>>>(partials, cache.lengths, out, most_chunks);
  CUDA_CHECK(cudaGetLastError());
}
