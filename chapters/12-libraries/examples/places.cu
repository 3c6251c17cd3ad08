// Each thread wants some slots, and CUB's block scan tells it where its own begin.
//   ./workbook run chapters/12-libraries/examples/places.cu
#include <cstdio>
#include <cub/block/block_scan.cuh>

#include "../../cuda_check.hpp"

constexpr int block_size = 64;

__global__ void find_places() {
  using Scan = cub::BlockScan<int, block_size>;
  __shared__ Scan::TempStorage storage;
  const int wanted = threadIdx.x % 4;
  int place = 0;
  int total = 0;
  Scan(storage).ExclusiveSum(wanted, place, total);
  if (threadIdx.x < 6) printf("Thread %u starts at %d of %d\n", threadIdx.x, place, total);
}

int main() {
  find_places<<<1, block_size>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
