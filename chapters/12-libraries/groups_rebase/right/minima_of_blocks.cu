// No atomics, and one grid barrier. A block on each multiprocessor stores its minimum, and then
// every thread reads them all.
#include <cooperative_groups.h>

#include <climits>

namespace cg = cooperative_groups;

constexpr int threads = 128;

__global__ void two_phases(const int* in, int* out, int* lowest, int* minima, int n) {
  __shared__ int tree[threads];
  const cg::thread_block block = cg::this_thread_block();
  const int thread = threadIdx.x;
  const int stride = gridDim.x * threads;
  int least = INT_MAX;
  for (int index = blockIdx.x * threads + thread; index < n; index += stride)
    least = min(least, in[index]);
  tree[thread] = least;
  for (int half = threads / 2; half > 0; half /= 2) {
    block.sync();
    if (thread < half) tree[thread] = min(tree[thread], tree[thread + half]);
  }
  if (thread == 0) minima[blockIdx.x] = tree[0];
  cg::this_grid().sync();

  for (unsigned other = 0; other < gridDim.x; ++other) least = min(least, minima[other]);
  for (int index = blockIdx.x * threads + thread; index < n; index += stride)
    out[index] = in[index] - least;
  if (blockIdx.x == 0 && thread == 0) *lowest = least;
}

void groups_rebase(const int* in, int* out, int* lowest, int n) {
  int blocks = 0;
  cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0);
  int* minima = nullptr;
  cudaMalloc(&minima, blocks * sizeof(int));
  void* arguments[] = {&in, &out, &lowest, &minima, &n};
  cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(two_phases), blocks, threads,
                              arguments);
  cudaFree(minima);
}
