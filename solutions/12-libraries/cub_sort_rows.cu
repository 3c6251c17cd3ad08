// Sorts each row of a matrix within one block, with CUB's primitives to load, sort and store it.
#include <climits>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_store.cuh>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 128;
constexpr int items_per_thread = 8;

using Load = cub::BlockLoad<int, block_size, items_per_thread, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
using Sort = cub::BlockRadixSort<int, block_size, items_per_thread>;
using Store = cub::BlockStore<int, block_size, items_per_thread, cub::BLOCK_STORE_WARP_TRANSPOSE>;

// The three run one after another, so they can share their memory, with barriers between them.
union Storage {
  Load::TempStorage load;
  Sort::TempStorage sort;
  Store::TempStorage store;
};

__global__ void sort_rows(const int* in, int* out, int cols) {
  __shared__ Storage storage;
  const int row = blockIdx.x;
  int items[items_per_thread];

  // The padding sorts to the end of the tile, which is not stored.
  Load(storage.load).Load(in + row * cols, items, cols, INT_MAX);
  __syncthreads();
  Sort(storage.sort).Sort(items);
  __syncthreads();
  Store(storage.store).Store(out + row * cols, items, cols);
}

void cub_sort_rows(const int* in, int* out, int rows, int cols) {
  sort_rows<<<rows, block_size>>>(in, out, cols);
  CUDA_CHECK(cudaGetLastError());
}
