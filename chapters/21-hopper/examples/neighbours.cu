// Every block of a cluster shows the next one a number, through distributed shared memory.
//   ./workbook run chapters/21-hopper/examples/neighbours.cu --arch sm_90a
#include <cstdio>

#include "../../cuda_check.hpp"
#include "../cluster.hpp"

constexpr int cluster_size = 4;
constexpr int blocks = 2 * cluster_size;

__global__ void __cluster_dims__(cluster_size, 1, 1) ask_neighbour(int* heard) {
  __shared__ int number;
  const int next = (block_rank() + 1) % cluster_size;

  number = blockIdx.x;
  cluster_sync();  // Every block has started, and has written its number.
  heard[blockIdx.x] = *map_shared_rank(&number, next);
  cluster_sync();  // Nobody needs this block's number any more.
}

int main() {
  // Managed memory can be used by both the host and the device, which saves the copies here.
  int* heard = nullptr;
  CUDA_CHECK(cudaMallocManaged(&heard, blocks * sizeof(int)));
  ask_neighbour<<<blocks, 1>>>(heard);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  bool all_right = true;
  for (int block = 0; block < blocks; ++block) {
    std::printf("%d%c", heard[block], block + 1 < blocks ? ' ' : '\n');
    all_right &= heard[block] == block - block % cluster_size + (block + 1) % cluster_size;
  }
  CUDA_CHECK(cudaFree(heard));
  return all_right ? 0 : 1;
}
