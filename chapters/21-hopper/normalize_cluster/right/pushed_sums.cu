// Clusters of four, chosen at the launch. Slices wait in dynamic shared memory, and each warp adds
// its sum to every block's total with atomics.
#include <cooperative_groups.h>

#include "../../../cuda_check.hpp"

constexpr int threads = 128;
constexpr int parts = 4;

__global__ void scale_rows(const float* in, float* out, int cols, int slice_size) {
  extern __shared__ float slice[];
  __shared__ float total;
  const auto cluster = cooperative_groups::this_cluster();
  if (threadIdx.x == 0) total = 0;
  cluster.sync();

  const int first = blockIdx.x * slice_size;
  const int count = min(slice_size, cols - first);
  const int start = blockIdx.y * cols + first;
  float sum = 0;
  for (int at = threadIdx.x; at < count; at += threads) {
    slice[at] = in[start + at];
    sum += slice[at] * slice[at];
  }
  for (int bit = 1; bit < 32; bit *= 2) sum += __shfl_xor_sync(~0U, sum, bit);
  const int lane = threadIdx.x % 32;
  if (lane < parts) atomicAdd(cluster.map_shared_rank(&total, lane), sum);
  cluster.sync();

  const float length = total == 0 ? 1 : sqrtf(total);
  for (int at = threadIdx.x; at < count; at += threads) out[start + at] = slice[at] / length;
}

void normalize_cluster(const float* in, float* out, int rows, int cols) {
  const int slice_size = cols / parts;
  const int bytes = slice_size * sizeof(float);
  CUDA_CHECK(cudaFuncSetAttribute(scale_rows, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  cudaLaunchAttribute cluster = {};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {parts, 1, 1};
  cudaLaunchConfig_t launch = {};
  launch.gridDim = dim3(parts, rows);
  launch.blockDim = dim3(threads);
  launch.dynamicSmemBytes = bytes;
  launch.attrs = &cluster;
  launch.numAttrs = 1;
  CUDA_CHECK(cudaLaunchKernelEx(&launch, scale_rows, in, out, cols, slice_size));
}
