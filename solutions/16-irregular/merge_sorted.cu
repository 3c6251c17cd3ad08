// A stable merge. Co-ranks tell each block which records make its tile of the output, and then
// tell each thread which of those make its share.
#include "../../chapters/16-irregular/merge_sorted/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
// An odd number, so that the shares of neighbouring threads start in different banks.
constexpr int records_per_thread = 7;
constexpr int tile_size = block_size * records_per_thread;

struct List {
  const Record* records;
  int length;
};

// The one rule for ties, which the search and the merge must both follow.
__device__ bool goes_first(Record of_a, Record of_b) { return of_a.key <= of_b.key; }

// How many of the merge's first `rank` records come from `a`.
__device__ int co_rank(int rank, List a, List b) {
  int low = max(0, rank - b.length);
  int high = min(rank, a.length);
  while (low < high) {
    const int middle = (low + high) / 2;
    if (goes_first(a.records[middle], b.records[rank - middle - 1])) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Writes one thread's share of the merge, from `out[first]` on.
__device__ void merge_share(List a, List b, int first, Record* out) {
  const int end = min(first + records_per_thread, a.length + b.length);
  if (first >= end) return;
  int in_a = co_rank(first, a, b);
  int in_b = first - in_a;
  for (int rank = first; rank < end; ++rank) {
    const bool takes_a =
        in_b == b.length || (in_a < a.length && goes_first(a.records[in_a], b.records[in_b]));
    out[rank] = takes_a ? a.records[in_a++] : b.records[in_b++];
  }
}

// The co-rank of each tile's start, and of the last one's end.
__global__ void find_cuts(List a, List b, int* cuts, int tiles) {
  const int tile = blockIdx.x * block_size + threadIdx.x;
  if (tile <= tiles) cuts[tile] = co_rank(min(tile * tile_size, a.length + b.length), a, b);
}

__global__ void merge_tiles(List a, List b, const int* cuts, Record* out) {
  __shared__ Record staged[tile_size];  // The tile's records of a, and then those of b.
  __shared__ Record merged[tile_size];
  const int first = blockIdx.x * tile_size;
  const int count = min(tile_size, a.length + b.length - first);
  const int a_first = cuts[blockIdx.x];
  const int a_count = cuts[blockIdx.x + 1] - a_first;
  const int b_first = first - a_first;

  for (int slot = threadIdx.x; slot < count; slot += block_size) {
    staged[slot] = slot < a_count ? a.records[a_first + slot] : b.records[b_first + slot - a_count];
  }
  __syncthreads();

  const List tile_a{staged, a_count};
  const List tile_b{staged + a_count, count - a_count};
  merge_share(tile_a, tile_b, threadIdx.x * records_per_thread, merged);
  __syncthreads();

  for (int slot = threadIdx.x; slot < count; slot += block_size) out[first + slot] = merged[slot];
}

void merge_sorted(const Record* a, int a_length, const Record* b, int b_length, Record* out) {
  const int tiles = (a_length + b_length + tile_size - 1) / tile_size;
  if (tiles == 0) return;
  const List list_a{a, a_length};
  const List list_b{b, b_length};
  int* cuts = nullptr;
  CUDA_CHECK(cudaMalloc(&cuts, (tiles + 1) * sizeof(int)));
  find_cuts<<<tiles / block_size + 1, block_size>>>(list_a, list_b, cuts, tiles);
  CUDA_CHECK(cudaGetLastError());
  merge_tiles<<<tiles, block_size>>>(list_a, list_b, cuts, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(cuts));
}
