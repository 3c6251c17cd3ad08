// Each lane of a warp subtracts its square from its neighbour's. Predict what the last lane prints.
//   ./workbook run chapters/05-reduction/examples/differences.cu
#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;

__global__ void print_differences() {
  const int lane = threadIdx.x;
  const int square = lane * lane;
  const int next = __shfl_down_sync(all_lanes, square, 1);
  if (lane < 2 || lane >= 30) printf("Lane %d: %d\n", lane, next - square);
}

int main() {
  print_differences<<<1, warp_size>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
