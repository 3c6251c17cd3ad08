// One new token of each sequence attends to a paged cache. A warp takes a chunk of one sequence for
// all the queries of a group, and a second kernel merges the chunks.
// Task: chapters/19-language-models/paged_decode/task.hpp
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

// The grid is groups x chunks x sequences, and a block is one warp.
__global__ void __launch_bounds__(warp_size)
    attend_to_chunks(const half* q, PagedCache cache, Partial* partials) {
  // TODO: leave if the chunk lies past the end of the sequence.
  // TODO: load the group's four queries as the first rows of eight patches.
  // TODO: for each page, start to copy the next one, and fold this one into the online softmax.
  // TODO: store a Partial for each query.
}

// The grid is query heads x sequences, and a block has a thread for each column.
__global__ void merge_chunks(const Partial* partials, const int* lengths, half* out,
                             int most_chunks) {
  // TODO: bring the chunks of this query to one maximum, add them up, and divide.
}

void paged_decode(const half* q, PagedCache cache, half* out, int sequences) {
  // TODO: get memory for the partial results, launch both kernels, and check the launches.
}
