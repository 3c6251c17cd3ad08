// Each kernel has one mistake with clusters or named barriers. The last of them stops the device.
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ int out[128];
__shared__ int cells[32];

__device__ int* neighbours() { return cg::this_cluster().map_shared_rank(cells, blockIdx.x ^ 1); }

__global__ void __cluster_dims__(2) too_early() {
  neighbours()[threadIdx.x] = 1;  // <- says may not have started
  cg::this_cluster().sync();
}

__global__ void __cluster_dims__(2) too_late() {
  cells[threadIdx.x] = 1;
  cg::this_cluster().sync();
  if (blockIdx.x == 0) out[threadIdx.x] = neighbours()[threadIdx.x];  // <- says may have exited
}

__global__ void __cluster_dims__(2) only_the_block_waits() {
  cg::this_cluster().sync();
  if (blockIdx.x == 0) cells[threadIdx.x] = 1;
  __syncthreads();
  if (blockIdx.x == 1)
    out[threadIdx.x] = neighbours()[threadIdx.x];  // <- says Put cluster.sync() between
  cg::this_cluster().sync();
}

__global__ void __cluster_dims__(2) arrival_is_relaxed() {
  if (blockIdx.x == 0) cells[threadIdx.x] = 1;
  __cluster_barrier_arrive_relaxed();
  __cluster_barrier_wait();
  if (blockIdx.x == 1)
    out[threadIdx.x] = neighbours()[threadIdx.x];  // <- says read cells[0] of block 0
  cg::this_cluster().sync();
}

__global__ void __cluster_dims__(2) past_the_end() {
  cg::this_cluster().sync();
  neighbours()[threadIdx.x + 1] = 1;  // <- says wrote cells[32]
  cg::this_cluster().sync();
}

__global__ void __cluster_dims__(2) never_set() {
  if (blockIdx.x == 0) cells[threadIdx.x] = 1;
  cg::this_cluster().sync();
  if (blockIdx.x == 0) out[threadIdx.x] = neighbours()[threadIdx.x] + 1;  // <- says uninitialized
  cg::this_cluster().sync();
}

__global__ void arrives_before_writing() {
  if (threadIdx.x < 32) {
    asm volatile("bar.arrive 1, 64;" ::: "memory");
    cells[threadIdx.x] = 1;
  } else {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    out[threadIdx.x] = cells[threadIdx.x - 32];  // <- says A named barrier orders only
  }
}

__global__ void __cluster_dims__(2) rank_is_block_index() {
  cg::this_cluster().sync();
  neighbours()[threadIdx.x] = 1;  // <- says past the last in its cluster, 1
  cg::this_cluster().sync();
}

int main() {
  too_early<<<2, 32>>>();
  too_late<<<2, 32>>>();
  only_the_block_waits<<<2, 32>>>();
  arrival_is_relaxed<<<2, 32>>>();
  past_the_end<<<2, 32>>>();
  never_set<<<2, 32>>>();
  arrives_before_writing<<<1, 64>>>();
  too_early<<<3, 32>>>();  // <- says 3 blocks along x are not a multiple of 2
  rank_is_block_index<<<4, 32>>>();
  cudaDeviceSynchronize();
}
