// One warp is cut into tiles of 8 threads, and each tile adds up its threads' ranks in the block.
//   ./workbook run chapters/12-libraries/examples/tiles.cu
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cstdio>

#include "../../cuda_check.hpp"

namespace cg = cooperative_groups;

__global__ void sum_tiles() {
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<8>(block);
  const unsigned sum = cg::reduce(tile, block.thread_rank(), cg::plus<unsigned>());
  if (tile.thread_rank() == 7) printf("Thread %u: %u\n", block.thread_rank(), sum);
}

int main() {
  sum_tiles<<<1, 32>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
