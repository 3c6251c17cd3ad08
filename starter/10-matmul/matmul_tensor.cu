// Multiplies two matrices on tensor cores. A block stages tiles as halves, and each of its four
// warps sums one quarter of the block's tile of the product.
// Task: chapters/10-matmul/matmul_tensor/task.hpp
#include <mma.h>

#include "../../chapters/cuda_check.hpp"

namespace wmma = nvcuda::wmma;

constexpr int side = 16;       // Of a fragment.
constexpr int tile_size = 32;  // Also the lanes of a warp, so threadIdx.y numbers the warps.
constexpr int warps_across = tile_size / side;
constexpr int warps = warps_across * warps_across;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: declare tiles of `half` for `a` and `b`, and an accumulator fragment that holds zeros.
  // TODO: walk along k: convert both tiles, then load and multiply this warp's fragments.
  // TODO: store the fragment in shared memory, and copy the cells that are inside `c`.
}

void matmul_tensor(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(tile_size, warps);
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
