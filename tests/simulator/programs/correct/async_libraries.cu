// Asynchronous copies through libcu++ and cooperative groups, with and without an mbarrier.
// also: --optimized
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "expect.cuh"

namespace cg = cooperative_groups;

constexpr int threads = 96;
constexpr int tiles = 5;
constexpr int tile_bytes = threads * sizeof(int);

// Each kernel gives thread t the sum of element threads - 1 - t of every tile.
__global__ void thread_pipeline(const int* in, int* out) {
  __shared__ int stage[2][threads];
  const int t = threadIdx.x;
  auto pipe = cuda::make_pipeline();
  int sum = 0;
  for (int tile = 0, fetched = 0; tile < tiles; tile++) {
    for (; fetched < tiles && fetched < tile + 2; fetched++) {
      pipe.producer_acquire();
      cuda::memcpy_async(&stage[fetched % 2][t], &in[fetched * threads + t], sizeof(int), pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    __syncthreads();
    sum += stage[tile % 2][threads - 1 - t];
    __syncthreads();
    pipe.consumer_release();
  }
  out[global_index()] = sum;
}

__global__ void group_copy(const int* in, int* out) {
  __shared__ int stage[threads];
  const cg::thread_block block = cg::this_thread_block();
  int sum = 0;
  for (int tile = 0; tile < tiles; tile++) {
    cg::memcpy_async(block, stage, in + tile * threads, sizeof stage);
    cg::wait(block);
    sum += stage[threads - 1 - threadIdx.x];
    block.sync();
  }
  out[global_index()] = sum;
}

__global__ void block_pipeline(const int* in, int* out) {
  __shared__ int stage[2][threads];
  auto& state = shared_object<cuda::pipeline_shared_state<cuda::thread_scope_block, 2>>();
  const cg::thread_block block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  int sum = 0;
  for (int tile = 0, fetched = 0; tile < tiles; tile++) {
    for (; fetched < tiles && fetched < tile + 2; fetched++) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, stage[fetched % 2], in + fetched * threads, tile_bytes, pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    sum += stage[tile % 2][threads - 1 - threadIdx.x];
    pipe.consumer_release();
  }
  out[global_index()] = sum;
}

__global__ void with_barrier(const int* in, int* out) {
  __shared__ int stage[threads];
  auto& barrier = shared_object<cuda::barrier<cuda::thread_scope_block>>();
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, threads);
  block.sync();
  int sum = 0;
  for (int tile = 0; tile < tiles; tile++) {
    cuda::memcpy_async(block, stage, in + tile * threads, tile_bytes, barrier);
    barrier.arrive_and_wait();
    sum += stage[threads - 1 - threadIdx.x];
    barrier.wait(barrier.arrive());
  }
  out[global_index()] = sum;
}

int main() {
  const Array<int> in(tiles * threads, scattered);
  for (const auto kernel : {thread_pipeline, group_copy, block_pipeline, with_barrier}) {
    const Array<int> out(2 * threads);
    kernel<<<2, threads>>>(in, out);
    wait_for_kernels();
    for (int t = 0; t < 2 * threads; t++) {
      int sum = 0;
      for (int tile = 1; tile <= tiles; tile++) sum += in[tile * threads - 1 - t % threads];
      EXPECT(out[t] == sum);
    }
  }
  return verdict();
}
