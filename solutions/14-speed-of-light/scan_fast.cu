// An inclusive scan in one pass. Each block holds a tile in registers, and learns the sum of all
// that comes before it by looking back at what other blocks have posted.
// All sums are unsigned, because those may wrap round, and give the same bits as ints.
#include <cstddef>

#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int warps_per_block = 8;
constexpr int quads_per_thread = 12;
constexpr int blocks_per_multiprocessor = 3;
constexpr int block_size = warps_per_block * warp_size;
constexpr int quad_size = 4;
constexpr int row_size = warp_size * quad_size;  // What a warp loads with one instruction.
constexpr int warp_share = quads_per_thread * row_size;
constexpr int tile_size = warps_per_block * warp_share;
constexpr unsigned all_lanes = 0xffffffff;

// What a tile's posted sum covers. Cleared memory reads as `nothing_yet`.
enum Status : unsigned { nothing_yet, own_tile, all_so_far };

// Status and sum share one word, so a reader gets both or neither, and needs no fence. Each word
// has a cache line to itself, so that blocks which poll one do not hold up its neighbours.
struct alignas(128) Notice {
  volatile unsigned long long word;
};

__device__ unsigned long long pack(Status status, unsigned sum) {
  return static_cast<unsigned long long>(status) << 32 | sum;
}
__device__ Status status_of(unsigned long long word) { return static_cast<Status>(word >> 32); }
__device__ unsigned sum_of(unsigned long long word) { return static_cast<unsigned>(word); }

// Every lane gets the sum of all 32 values.
__device__ unsigned warp_sum(unsigned value) {
  for (int offset = warp_size / 2; offset > 0; offset /= 2) {
    value += __shfl_xor_sync(all_lanes, value, offset);
  }
  return value;
}

// Every lane gets the sum of the values up to its own.
__device__ unsigned warp_scan(unsigned value, int lane) {
  for (int offset = 1; offset < warp_size; offset *= 2) {
    const unsigned lower = __shfl_up_sync(all_lanes, value, offset);
    if (lane >= offset) value += lower;
  }
  return value;
}

// A whole warp calls this. It posts the tile's sum, and returns the sum of all earlier tiles.
__device__ unsigned look_back(Notice* notices, int tile, unsigned tile_sum, int lane) {
  if (lane == 0) notices[tile].word = pack(own_tile, tile_sum);

  unsigned before = 0;
  unsigned complete_lanes = 0;
  // The lanes read 32 notices at a time, lane 0 the nearest.
  for (int other = tile - 1 - lane; complete_lanes == 0; other -= warp_size) {
    unsigned long long word = pack(all_so_far, 0);
    do {
      if (other >= 0) word = notices[other].word;
    } while (__any_sync(all_lanes, status_of(word) == nothing_yet));

    // The nearest complete sum already covers all tiles beyond it. __ffs counts bits from 1.
    complete_lanes = __ballot_sync(all_lanes, status_of(word) == all_so_far);
    const int needed_lanes = complete_lanes == 0 ? warp_size : __ffs(complete_lanes);
    before += warp_sum(lane < needed_lanes ? sum_of(word) : 0);
  }

  if (lane == 0) notices[tile].word = pack(all_so_far, before + tile_sum);
  return before;
}

// Indices are unsigned, because the last tile can reach past INT_MAX. Values past n count as 0.
__device__ uint4 load_quad(const int* in, unsigned index, unsigned n) {
  if (index + quad_size <= n) return *reinterpret_cast<const uint4*>(in + index);
  return make_uint4(index < n ? in[index] : 0, index + 1 < n ? in[index + 1] : 0,
                    index + 2 < n ? in[index + 2] : 0, 0);
}

__device__ void store_quad(int* out, unsigned index, unsigned n, uint4 quad) {
  if (index + quad_size <= n) {
    *reinterpret_cast<uint4*>(out + index) = quad;
    return;
  }
  if (index < n) out[index] = quad.x;
  if (index + 1 < n) out[index + 1] = quad.y;
  if (index + 2 < n) out[index + 2] = quad.z;
}

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    scan_tiles(const int* in, int* out, int n, unsigned* next_tile, Notice* notices) {
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  // Blocks may start in any order. With tiles handed out by a counter, every tile that a block
  // waits for belongs to a block that is already running.
  __shared__ unsigned tile;
  if (threadIdx.x == 0) tile = atomicAdd(next_tile, 1);
  __syncthreads();

  const unsigned first = tile * tile_size + warp * warp_share + lane * quad_size;
  uint4 quads[quads_per_thread];
#pragma unroll
  for (int row = 0; row < quads_per_thread; ++row) {
    quads[row] = load_quad(in, first + row * row_size, n);
  }

  // Later tiles are waiting for this one's sum, so that comes before the scan.
  unsigned own_sum = 0;
#pragma unroll
  for (const uint4 quad : quads) own_sum += quad.x + quad.y + quad.z + quad.w;
  own_sum = warp_sum(own_sum);
  __shared__ unsigned warp_sums[warps_per_block];
  if (lane == 0) warp_sums[warp] = own_sum;
  __syncthreads();

  __shared__ unsigned before_warp[warps_per_block];
  if (warp == 0) {
    const unsigned sum = lane < warps_per_block ? warp_sums[lane] : 0;
    const unsigned before_tile = look_back(notices, tile, warp_sum(sum), lane);
    const unsigned within_tile = warp_scan(sum, lane) - sum;
    if (lane < warps_per_block) before_warp[lane] = before_tile + within_tile;
  }
  __syncthreads();

  // Each warp scans its share a row at a time: across the lanes, then within each quad.
  unsigned before_row = before_warp[warp];
#pragma unroll
  for (int row = 0; row < quads_per_thread; ++row) {
    uint4 quad = quads[row];
    const unsigned quad_sum = quad.x + quad.y + quad.z + quad.w;
    const unsigned through_quad = before_row + warp_scan(quad_sum, lane);
    quad.x += through_quad - quad_sum;
    quad.y += quad.x;
    quad.z += quad.y;
    quad.w += quad.z;
    store_quad(out, first + row * row_size, n, quad);
    before_row = __shfl_sync(all_lanes, through_quad, warp_size - 1);
  }
}

// Allocation is slow, so the memory is kept for the next call. Calls cannot overlap in it, because
// they all use the default stream.
Notice* cleared_notices(int count) {
  static Notice* notices = nullptr;
  static int capacity = 0;
  const std::size_t bytes = count * sizeof(Notice);
  if (count > capacity) {
    CUDA_CHECK(cudaFree(notices));
    CUDA_CHECK(cudaMalloc(&notices, bytes));
    capacity = count;
  }
  CUDA_CHECK(cudaMemsetAsync(notices, 0, bytes));
  return notices;
}

void scan_fast(const int* in, int* out, int n) {
  const int tiles = (n - 1) / tile_size + 1;
  // The counter takes the place of one more notice, so that one memset clears everything.
  Notice* notices = cleared_notices(tiles + 1);
  auto* next_tile = reinterpret_cast<unsigned*>(notices + tiles);
  scan_tiles<<<tiles, block_size>>>(in, out, n, next_tile, notices);
  CUDA_CHECK(cudaGetLastError());
}
