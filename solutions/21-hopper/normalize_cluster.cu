// Scales long rows to length 1, and reads each only once. The blocks of a cluster keep a slice of
// the row each, and read each other's sums of squares from distributed shared memory.
#include "../../chapters/21-hopper/cluster.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int block_size = 256;
constexpr int warps = block_size / warp_size;
constexpr int cluster_size = 8;
constexpr int longest_row = 65536;
constexpr int quads_per_thread = longest_row / 4 / (cluster_size * block_size);

// Every lane gets the sum.
__device__ float warp_sum(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

// Every thread of the cluster gets the sum.
__device__ float cluster_sum(float value) {
  __shared__ float warp_sums[warps];
  __shared__ float block_sum;
  const int lane = threadIdx.x % warp_size;

  value = warp_sum(value);
  if (lane == 0) warp_sums[threadIdx.x / warp_size] = value;
  __syncthreads();
  value = warp_sum(lane < warps ? warp_sums[lane] : 0.0F);
  if (threadIdx.x == 0) block_sum = value;
  cluster_sync();

  value = warp_sum(lane < cluster_size ? *map_shared_rank(&block_sum, lane) : 0.0F);
  // A block's shared memory ends with the block, so none may leave while others still read it.
  cluster_sync();
  return value;
}

__global__ void __cluster_dims__(cluster_size, 1, 1)
    normalize(const float4* in, float4* out, int quads_per_row) {
  const int row_start = blockIdx.x / cluster_size * quads_per_row;
  const int first_quad = block_rank() * block_size + threadIdx.x;
  constexpr int stride = cluster_size * block_size;

  float4 kept[quads_per_thread];
  float squares = 0.0F;
#pragma unroll
  for (int turn = 0; turn < quads_per_thread; ++turn) {
    const int quad = first_quad + turn * stride;
    const float4 cells = quad < quads_per_row ? in[row_start + quad] : float4{};
    squares += cells.x * cells.x + cells.y * cells.y + cells.z * cells.z + cells.w * cells.w;
    kept[turn] = cells;
  }

  const float row_squares = cluster_sum(squares);
  const float scale = row_squares > 0.0F ? rsqrtf(row_squares) : 0.0F;
#pragma unroll
  for (int turn = 0; turn < quads_per_thread; ++turn) {
    const int quad = first_quad + turn * stride;
    const float4 cells = kept[turn];
    if (quad < quads_per_row) {
      out[row_start + quad] = {cells.x * scale, cells.y * scale, cells.z * scale, cells.w * scale};
    }
  }
}

void normalize_cluster(const float* in, float* out, int rows, int cols) {
  normalize<<<rows * cluster_size, block_size>>>(reinterpret_cast<const float4*>(in),
                                                 reinterpret_cast<float4*>(out), cols / 4);
  CUDA_CHECK(cudaGetLastError());
}
