// Tiles, coalesced threads, scans, asynchronous copies and a barrier for the whole grid.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "expect.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 128;

struct Results {
  int scan, largest, odd_sum, same_label, wide_sum, staged, swapped;
};

__global__ void in_block(const int* in, Results* out) {
  const cg::thread_block block = cg::this_thread_block();
  const int t = block.thread_rank();
  Results& own = out[t];
  const auto warp = cg::tiled_partition<32>(block);
  own.scan = cg::inclusive_scan(warp, 1);
  own.largest = cg::reduce(cg::tiled_partition<8>(warp), t, cg::greater<int>());
  if (t % 2 == 1) {
    const cg::coalesced_group active = cg::coalesced_threads();
    own.odd_sum = cg::reduce(active, 1, cg::plus<int>()) - active.size();
  }
  own.same_label = cg::labeled_partition(warp, t % 4).size();

  __shared__ int staged[threads];
  cg::memcpy_async(block, staged, in, sizeof staged);
  cg::wait(block);
  own.staged = staged[threads - 1 - t];
  block.sync();

  const cg::thread_group four = cg::tiled_partition(block, 4);
  staged[t] = t;
  four.sync();
  own.swapped = staged[t ^ 3];
}

__global__ void wide_tiles(Results* out) {
  __shared__ cg::block_tile_memory<threads> scratch;
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block(scratch));
  out[threadIdx.x].wide_sum = cg::reduce(tile, 1, cg::plus<int>());
}

__global__ void rotate(int* cells, int turns) {
  const cg::grid_group grid = cg::this_grid();
  for (int turn = 0; turn < turns; turn++) {
    const int next = cells[(grid.thread_rank() + 1) % grid.size()];
    grid.sync();
    cells[grid.thread_rank()] = next;
    grid.sync();
  }
}

int main() {
  Array<int> cells(threads, scattered);
  Array<Results> out(threads);
  in_block<<<1, threads>>>(cells, out);
  wide_tiles<<<1, threads>>>(out);
  int* pointer = cells;
  int turns = 3;
  void* arguments[] = {&pointer, &turns};
  CUDA(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(rotate), 2, threads / 2, arguments));
  wait_for_kernels();
  for (int t = 0; t < threads; t++) {
    EXPECT(out[t].scan == t % 32 + 1 && out[t].largest == (t | 7) && out[t].same_label == 8);
    EXPECT(t % 2 == 0 || out[t].odd_sum == 0);
    EXPECT(out[t].wide_sum == 64 && out[t].swapped == (t ^ 3));
    EXPECT(out[t].staged == scattered(threads - 1 - t));
    EXPECT(cells[t] == scattered((t + turns) % threads));
  }
  return verdict();
}
