// One warpgroup owns the whole tile, in two arrays of sums, and two of its threads load.
#include "../../tma.hpp"
#include "../../wgmma.hpp"

constexpr int side = 128;
constexpr int depth = 64;

__global__ void __launch_bounds__(128)
    product(const __grid_constant__ CUtensorMap left, const __grid_constant__ CUtensorMap right,
            half* c, int m, int n, int k) {
  __shared__ alignas(1024) half tiles[2][side * depth];
  __shared__ Mbarrier barrier;
  if (threadIdx.x == 0) mbarrier_init(barrier, 2);
  fence_proxy_async();

  float upper[64] = {};
  float lower[64] = {};
  int parity = 0;
  for (int done = 0; done < k; done += depth, parity ^= 1) {
    __syncthreads();
    if (threadIdx.x == 0 || threadIdx.x == 32) {
      const bool is_left = threadIdx.x == 0;
      mbarrier_arrive_expect_tx(barrier, sizeof tiles[0]);
      if (is_left) tma_load(tiles[0], left, blockIdx.x * side, done, barrier);
      if (!is_left) tma_load(tiles[1], right, blockIdx.y * side, done, barrier);
    }
    mbarrier_wait(barrier, parity);
    for (int step = 0; step < depth && done + step < k; step += 16) {
      const auto columns = describe_tile(tiles[1] + step);
      wgmma_fence(upper);
      wgmma(upper, describe_tile(tiles[0] + step), columns);
      wgmma_commit();
      wgmma_fence(lower);
      wgmma(lower, describe_tile(tiles[0] + 64 * depth + step), columns);
      wgmma_commit();
      wgmma_wait<1>(upper);
      wgmma_wait<0>(lower);
    }
  }

  const int top = blockIdx.x * side + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
#pragma unroll
  for (int at = 0; at < 64; ++at) {
    const int row = top + (at & 2) * 4;
    const int col = blockIdx.y * side + (at & ~3) * 2 + threadIdx.x % 4 * 2 + (at & 1);
    if (col < n && row < m) c[row * n + col] = __float2half(upper[at]);
    if (col < n && row + 64 < m) c[(row + 64) * n + col] = __float2half(lower[at]);
  }
}

void matmul_wgmma(const half* a, const half* b, half* c, int m, int n, int k) {
  product<<<dim3((m - 1) / side + 1, (n - 1) / side + 1), 128>>>(
      make_tensor_map(a, m, k, side, depth, CU_TENSOR_MAP_SWIZZLE_128B),
      make_tensor_map(b, n, k, side, depth, CU_TENSOR_MAP_SWIZZLE_128B), c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
