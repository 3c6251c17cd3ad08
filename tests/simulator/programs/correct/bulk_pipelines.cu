// Pipelines of bulk copies and wgmma, through the toolkit's classes and through PTX.
// flags: --arch sm_90a
// also: --optimized
#include <cuda/barrier>
#include <cuda/ptx>

#include "expect.cuh"
#include "hopper.cuh"

namespace ptx = cuda::ptx;
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;

constexpr int tile_cells = 128;

// Threads overwrite what the copy has read, and the next pass what the store has.
__global__ void reverse_in_place(int* cells, int* doubled, int tiles) {
  __shared__ alignas(16) int tile[tile_cells];
  auto& barrier = shared_object<BlockBarrier>();
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  ptx::fence_proxy_async();
  __syncthreads();
  for (int first = 0; first < tiles * tile_cells; first += tile_cells) {
    if (threadIdx.x == 0)
      cuda::memcpy_async(tile, cells + first, cuda::aligned_size_t<16>(sizeof tile), barrier);
    barrier.arrive_and_wait();
    cells[first + tile_cells - 1 - threadIdx.x] = tile[threadIdx.x];
    tile[threadIdx.x] *= 2;
    ptx::fence_proxy_async(ptx::space_shared);
    __syncthreads();
    if (threadIdx.x != 0) continue;
    ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, doubled + first, tile, sizeof tile);
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
  }
}

// The last lane of each half of a warp waits for that half.
__global__ void wait_in_one_lane(int* cells) {
  __shared__ alignas(16) int tile[tile_cells];
  __shared__ int addend;
  __shared__ uint64_t full;
  if (threadIdx.x == 0) INIT(&full, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    addend = 1;
    EXPECT_BYTES(&full, sizeof tile);
    LOAD(tile, cells, sizeof tile, &full);
  }
  if (threadIdx.x % 16 == 15) WAIT(&full, 0);
  __syncwarp(0xffffU << (threadIdx.x & 16));
  tile[threadIdx.x] += addend;
  PROXY_FENCE();
  __syncthreads();
  if (threadIdx.x == 5) STORE(cells, tile, sizeof tile);
  AWAIT_STORES(0);
  __syncwarp();
  if (threadIdx.x < 32) tile[threadIdx.x] = 0;
}

__device__ void sync_cluster() { PTX("barrier.cluster.arrive; barrier.cluster.wait;"); }

__device__ unsigned in_block(const void* own, int rank) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(SHARED(own)), "r"(rank));
  return address;
}

__global__ void __cluster_dims__(2) swap_tiles(int* out) {
  __shared__ alignas(16) int sent[tile_cells];
  __shared__ alignas(16) int received[tile_cells];
  __shared__ uint64_t landed;
  sent[threadIdx.x] = global_index();
  if (threadIdx.x == 0) INIT(&landed, 1);
  PROXY_FENCE();
  sync_cluster();
  if (threadIdx.x == 0) {
    EXPECT_BYTES(&landed, sizeof received);
    PTX("cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [%0], [%1], %2, "
        "[%3];",
        "r"(in_block(received, 1 - blockIdx.x)), "r"(SHARED(sent)), "n"(sizeof sent),
        "r"(in_block(&landed, 1 - blockIdx.x)));
  }
  WAIT(&landed, 0);
  out[global_index()] = received[threadIdx.x];
  sync_cluster();
}

constexpr int m = 250;
constexpr int n = 16;
constexpr int k = 424;
constexpr int passes = (k + 63) / 64;
constexpr int stages = 3;
constexpr int consumers = 256;

struct Ring {
  half a[stages][128][64];
  half b[stages][n][64];
};

__constant__ CUtensorMap a_map;

// Kernels with other static variables call it too.
__device__ __noinline__ Ring& the_ring() {
  extern __shared__ char unaligned[];
  return *reinterpret_cast<Ring*>(unaligned + -SHARED(unaligned) % 1024);
}

__global__ void place_of_ring(int* place) { *place = SHARED(&the_ring()) % 1024; }

// Each block of the pair loads half of `b` for both. One thread frees a stage for its warpgroup,
// while the next stage's products are in flight.
__global__ void __cluster_dims__(2) multiply(const CUtensorMap* b_map, float* c) {
  __shared__ uint64_t full[stages];
  __shared__ uint64_t empty[stages];
  Ring& ring = the_ring();
  const int rank = blockIdx.x;
  for (int stage = 0; threadIdx.x == 0 && stage < stages; stage++) {
    INIT(&full[stage], 1);
    INIT(&empty[stage], 4);
  }
  PTX("fence.mbarrier_init.release.cluster;");
  sync_cluster();
  for (int pass = 0; threadIdx.x == consumers && pass < passes; pass++) {
    const int stage = pass % stages;
    PTX("prefetch.tensormap [%0];", "l"(b_map));
    PTX("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %1}];", "l"(b_map), "r"(0));
    WAIT(&empty[stage], (pass / stages + 1) % 2);
    EXPECT_BYTES(&full[stage], sizeof ring.a[0] + sizeof ring.b[0]);
    LOAD_BOX(ring.a[stage], &a_map, pass * 64, rank * 128, &full[stage]);
    PTX("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;",
        "r"(SHARED(ring.b[stage][rank * 8])), "l"(b_map), "r"(pass * 64), "r"(rank * 8),
        "r"(SHARED(&full[stage])), "h"(uint16_t{3}));
  }
  if (threadIdx.x < consumers) {
    float left[4] = {};
    float right[4] = {};
    for (int pass = 0; pass < passes; pass++) {
      const int stage = pass % stages;
      WAIT(&full[stage], pass / stages % 2);
      PRODUCT_FENCE(left);
      PRODUCT_FENCE(right);
      for (int step = 0; step < 64; step += 16) {
        const half* a = &ring.a[stage][threadIdx.x / 128 * 64][step];
        PRODUCT(left, a, &ring.b[stage][0][step]);
        PRODUCT(right, a, &ring.b[stage][8][step]);
      }
      COMMIT_AND_AWAIT(left, 1);
      if (pass > 0 && threadIdx.x % 128 < 2) {
        PTX("mbarrier.arrive.shared::cluster.b64 _, [%0];",
            "r"(in_block(&empty[(pass - 1) % stages], threadIdx.x % 128)));
      }
    }
    COMMIT_AND_AWAIT(left, 0);
    COMMIT_AND_AWAIT(right, 0);
    for (int at = 0; at < 4; at++) {
      const int row = rank * 128 + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + at / 2 * 8;
      const int col = threadIdx.x % 4 * 2 + at % 2;
      if (row >= m) continue;
      c[row * n + col] = left[at];
      c[row * n + col + 8] = right[at];
    }
  }
  __syncwarp();
  sync_cluster();
}

void check_product() {
  const auto small = [](int index) { return scattered(index) % 7 - 3; };
  const Array<half> a(m * k, [&](int index) { return half(small(index)); });
  const Array<half> b(n * k, [&](int index) { return half(small(index + 5)); });
  const Array<float> c(m * n);
  const Array<int> place(1);
  const CUtensorMap maps[] = {map_of(a, m, k, 128), map_of(b, n, k, 8)};
  const Array<CUtensorMap> b_map(1, [&](int /*index*/) { return maps[1]; });
  CUDA(cudaMemcpyToSymbol(a_map, &maps[0], sizeof a_map));
  constexpr int bytes = sizeof(Ring) + 1024;
  CUDA(cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  place_of_ring<<<1, 1, 2048>>>(place);
  multiply<<<2, consumers + 32, bytes>>>(b_map, c);
  wait_for_kernels();
  EXPECT(place[0] == 0);
  for (int cell = 0; cell < m * n; cell++) {
    int sum = 0;
    for (int step = 0; step < k; step++)
      sum += small(cell / n * k + step) * small(cell % n * k + step + 5);
    EXPECT(c[cell] == sum);
  }
}

void check_copies() {
  constexpr int tiles = 3;
  const Array<int> cells(tiles * tile_cells, scattered);
  const Array<int> doubled(tiles * tile_cells);
  const Array<int> swapped(2 * tile_cells);
  const Array<int> raised(tile_cells, scattered);
  wait_in_one_lane<<<1, tile_cells>>>(raised);
  reverse_in_place<<<1, tile_cells>>>(cells, doubled, tiles);
  swap_tiles<<<2, tile_cells>>>(swapped);
  wait_for_kernels();
  for (int at = 0; at < tiles * tile_cells; at++) {
    EXPECT(cells[at ^ (tile_cells - 1)] == scattered(at));
    EXPECT(doubled[at] == 2 * scattered(at));
  }
  for (int at = 0; at < tile_cells; at++) EXPECT(raised[at] == scattered(at) + 1);
  for (int at = 0; at < 2 * tile_cells; at++) EXPECT(swapped[at] == (at ^ tile_cells));
}

int main() {
  check_copies();
  check_product();
  return verdict();
}
