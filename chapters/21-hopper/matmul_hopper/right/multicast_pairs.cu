// Two blocks of a cluster share their tile of b: each loads half of it for both. The producer is a
// warpgroup that gives its registers away, products stay in flight from one pass to the next, and
// the result leaves through the ring, by stmatrix.
#include "../../cluster.hpp"
#include "../../tma.hpp"
#include "../../wgmma.hpp"

constexpr int height = 128;
constexpr int width = 256;
constexpr int depth = 64;
constexpr int slots = 4;
constexpr int pair = 2;

struct alignas(1024) Ring {
  half left[slots][height * depth];
  half right[slots][width * depth];
  Mbarrier filled[slots];
  Mbarrier freed[slots];
};

__device__ unsigned pack(float low, float high) {
  const __half2_raw both = __floats2half2_rn(low, high);
  return both.x | static_cast<unsigned>(both.y) << 16;
}

__global__ void __cluster_dims__(pair, 1, 1) __launch_bounds__(384, 1)
    product(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
            const __grid_constant__ CUtensorMap c, int passes) {
  extern __shared__ Ring rings[];
  Ring& ring = rings[0];
  const int top = blockIdx.x * height;
  const int edge = blockIdx.y * width;
  if (threadIdx.x < slots) {
    mbarrier_init(ring.filled[threadIdx.x], 1);
    mbarrier_init(ring.freed[threadIdx.x], 8 * pair);
    fence_proxy_async();
  }
  cluster_sync();

  if (threadIdx.x < 128) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    const int share = block_rank() * width / pair;
    for (int pass = 0; pass < passes && threadIdx.x == 0; ++pass) {
      const int slot = pass % slots;
      // A new barrier counts as having ended the phase before its first.
      mbarrier_wait(ring.freed[slot], pass / slots + 1);
      mbarrier_arrive_expect_tx(ring.filled[slot], (height + width) * depth * sizeof(half));
      tma_load(ring.left[slot], a, top, pass * depth, ring.filled[slot]);
      tma_load_multicast(ring.right[slot] + share * depth, b, edge + share, pass * depth,
                         ring.filled[slot], 0b11);
    }
    cluster_sync();
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    const int warp = threadIdx.x / 32 - 4;
    const int lane = threadIdx.x % 32;
    float sums[128] = {};
    for (int pass = 0; pass < passes; ++pass) {
      const int slot = pass % slots;
      mbarrier_wait(ring.filled[slot], pass / slots);
      wgmma_fence(sums);
#pragma unroll
      for (int step = 0; step < depth; step += 16) {
        wgmma(sums, describe_tile(ring.left[slot] + warp / 4 * 64 * depth + step),
              describe_tile(ring.right[slot] + step));
      }
      wgmma_commit();
      wgmma_wait<1>(sums);
      if (pass > 0 && lane < pair) mbarrier_arrive_in_block(ring.freed[(pass - 1) % slots], lane);
    }
    wgmma_wait<0>(sums);
    cluster_sync();

    // Slot number `box` of b takes the 128 x 64 cells of that box.
#pragma unroll
    for (int at = 0; at < 128; at += 8) {
      const int row = warp * 16 + lane % 16;
      const int chunk = (at % 32 / 4 + lane / 16) ^ (row % 8);
      asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
                   :
                   : "r"(shared_address(ring.right[at / 32] + row * depth + chunk * 8)),
                     "r"(pack(sums[at], sums[at + 1])), "r"(pack(sums[at + 2], sums[at + 3])),
                     "r"(pack(sums[at + 4], sums[at + 5])), "r"(pack(sums[at + 6], sums[at + 7]))
                   : "memory");
    }
    fence_proxy_async();
    asm volatile("bar.sync 1, 256;" : : : "memory");
    if (warp == 0 && lane == 0) {
      for (int box = 0; box < slots; ++box) tma_store(c, top, edge + box * depth, ring.right[box]);
      tma_store_commit();
      tma_store_wait<0>();
    }
  }
}

void matmul_hopper(const half* a, const half* b, half* c, int m, int n, int k) {
  const auto boxes = [](const half* matrix, int rows, int cols) {
    return make_tensor_map(matrix, rows, cols, height, depth, CU_TENSOR_MAP_SWIZZLE_128B);
  };
  CUDA_CHECK(
      cudaFuncSetAttribute(product, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Ring)));
  const dim3 grid(((m - 1) / (pair * height) + 1) * pair, (n - 1) / width + 1);
  product<<<grid, 384, sizeof(Ring)>>>(boxes(a, m, k), boxes(b, n, k), boxes(c, m, n),
                                       (k - 1) / depth + 1);
  CUDA_CHECK(cudaGetLastError());
}
