// A stable merge. Co-ranks tell each block which records make its tile of the output, and then
// tell each thread which of those make its share.
// Task, and the struct Record: chapters/16-irregular/merge_sorted/task.hpp
#include "../../chapters/16-irregular/merge_sorted/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int records_per_thread = 7;
constexpr int tile_size = block_size * records_per_thread;

// It may lie in global or in shared memory.
struct List {
  const Record* records;
  int length;
};

// How many of the merge's first `rank` records come from `a`.
__device__ int co_rank(int rank, List a, List b) {
  // TODO: a binary search.
  return 0;
}

__global__ void find_cuts(List a, List b, int* cuts, int tiles) {
  // TODO: store the co-rank of each tile's start, and of the last one's end.
}

__global__ void merge_tiles(List a, List b, const int* cuts, Record* out) {
  // TODO: copy the records between the tile's two cuts to shared memory.
  // TODO: merge this thread's share there, and then store the tile.
}

void merge_sorted(const Record* a, int a_length, const Record* b, int b_length, Record* out) {
  // TODO: if there are any records, allocate the cuts, launch both kernels, and free the cuts.
}
