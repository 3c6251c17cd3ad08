// Scales long rows to length 1, and reads each only once. The blocks of a cluster keep a slice of
// the row each, and read each other's sums of squares from distributed shared memory.
// Task: chapters/21-hopper/normalize_cluster/task.hpp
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
  // TODO: add up the block's values, and leave the result in shared memory.
  // TODO: read and add the results of all blocks of the cluster. Mind when a block may be read.
  return value;
}

// TODO: make each `cluster_size` blocks a cluster.
__global__ void normalize(const float4* in, float4* out, int quads_per_row) {
  // TODO: load this thread's float4s of the cluster's row, keep them, and sum their squares.
  // TODO: get the whole row's sum, and store the scaled cells.
}

void normalize_cluster(const float* in, float* out, int rows, int cols) {
  normalize<<<rows * cluster_size, block_size>>>(reinterpret_cast<const float4*>(in),
                                                 reinterpret_cast<float4*>(out), cols / 4);
  CUDA_CHECK(cudaGetLastError());
}
