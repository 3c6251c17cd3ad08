// Blocks that work in each other's shared memory, and warps that meet at named barriers.
// also: --optimized
#include <cooperative_groups.h>

#include <cstdio>

namespace cg = cooperative_groups;

constexpr int threads = 64;
constexpr int blocks = 8;
constexpr int cells = blocks * threads;

__device__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

/// Each value goes three blocks round its cluster.
__global__ void __cluster_dims__(4) rotate(int* out) {
  __shared__ int own[threads];
  const cg::cluster_group cluster = cg::this_cluster();
  const int* next = cluster.map_shared_rank(own, (cluster.block_rank() + 1) % 4);
  int value = blockIdx.x * threads + threadIdx.x;
  for (int step = 0; step < 3; step++) {
    own[threadIdx.x] = value;
    cluster.sync();
    value = next[threadIdx.x];
    cluster.sync();
  }
  out[blockIdx.x * threads + threadIdx.x] = value;
}

/// The lanes of one atomic go to different blocks. The barrier is split in two.
__global__ void count(int* out) {
  extern __shared__ int bins[];
  const cg::cluster_group cluster = cg::this_cluster();
  bins[threadIdx.x] = 0;
  cluster.barrier_arrive();
  int* theirs = cluster.map_shared_rank(bins, threadIdx.x % cluster.num_blocks());
  cluster.barrier_wait();
  atomicAdd(&theirs[threadIdx.x], cluster.block_rank() + 1);
  cluster.sync();
  out[blockIdx.x * threads + threadIdx.x] = bins[threadIdx.x];
}

/// Global memory is handed over too, and a block that nobody visits may leave early.
__global__ void __cluster_dims__(4) through_global(int* out) {
  const int own = blockIdx.x * threads + threadIdx.x;
  out[own] = own;
  if (blockIdx.x % 4 >= 2) return;
  cg::this_cluster().sync();
  const int value = out[own ^ threads];
  cg::this_cluster().sync();
  out[own] = value;
}

/// An arrival at the other block's mbarrier hands data over, and keeps that block from exiting.
__global__ void __cluster_dims__(2) post(int* out) {
  __shared__ int inbox[threads];
  __shared__ unsigned long long barrier;
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared_address(&barrier)), "r"(threads)
                 : "memory");
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  asm volatile("barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;" ::
                   : "memory");
  asm volatile(
      "{ .reg .u32 cell, barrier;\n"
      "mapa.shared::cluster.u32 cell, %0, %2;\n"
      "mapa.shared::cluster.u32 barrier, %1, %2;\n"
      "st.shared::cluster.u32 [cell], %3;\n"
      "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [barrier]; }" ::"r"(
          shared_address(&inbox[threadIdx.x])),
      "r"(shared_address(&barrier)), "r"(~blockIdx.x & 1), "r"(blockIdx.x * threads + threadIdx.x)
      : "memory");
  // NOLINTNEXTLINE(bugprone-infinite-loop): the assembly sets it
  for (int has_ended = 0; has_ended == 0;) {
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.acquire.cluster.shared.b64 p, [%1], 0; selp.b32 "
        "%0, 1, 0, p; }"
        : "=r"(has_ended)
        : "r"(shared_address(&barrier))
        : "memory");
  }
  out[blockIdx.x * threads + threadIdx.x] = inbox[threadIdx.x];
}

__device__ void wait_at(int barrier, int count) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(count) : "memory");
}
__device__ void arrive_at(int barrier, int count) {
  asm volatile("bar.arrive %0, %1;" ::"r"(barrier), "r"(count) : "memory");
}

/// One warpgroup fills two stages by turns, and two others, with more registers, empty them.
__global__ void __launch_bounds__(384, 1) specialise(int* out) {
  constexpr int steps = 6;
  constexpr int full = 1;
  constexpr int empty = 3;
  __shared__ int stages[2][128];
  if (threadIdx.x >= 256) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    for (int step = 0; step < steps; step++) {
      if (step >= 2) wait_at(empty + step % 2, 384);
      stages[step % 2][threadIdx.x - 256] = step + threadIdx.x - 256;
      arrive_at(full + step % 2, 384);
    }
    return;
  }
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
  int sum = 0;
  for (int step = 0; step < steps; step++) {
    wait_at(full + step % 2, 384);
    sum += stages[step % 2][127 - threadIdx.x % 128];
    if (step + 2 < steps) arrive_at(empty + step % 2, 384);
  }
  int votes = 0;
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 150; bar.red.popc.u32 %0, %1, 128, p; }"
               : "=r"(votes)
               : "r"(5 + threadIdx.x / 128), "r"(threadIdx.x));
  out[blockIdx.x * 256 + threadIdx.x] = sum + 1000 * votes;
}

template <class Expected>
bool holds(const char* name, const int* out, Expected expected) {
  int values[cells];
  bool is_right = cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int at = 0; at < cells; at++) is_right &= values[at] == expected(at);
  if (!is_right) std::printf("%s is wrong\n", name);
  return is_right;
}

int main() {
  int* out = nullptr;
  cudaMalloc(&out, cells * sizeof(int));
  rotate<<<blocks, threads>>>(out);
  bool is_right = holds("rotate", out, [](int at) { return at / 256 * 256 + (at + 192) % 256; });

  cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};
  attribute.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t config{blocks, threads, threads * sizeof(int), nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, count, out);
  is_right &= holds("count", out, [](int at) { return at % blocks == at / threads ? 36 : 0; });

  through_global<<<blocks, threads>>>(out);
  is_right &=
      holds("through_global", out, [](int at) { return at % 256 < 128 ? at ^ threads : at; });
  post<<<blocks, threads>>>(out);
  is_right &= holds("post", out, [](int at) { return at ^ threads; });
  specialise<<<cells / 256, 384>>>(out);
  is_right &= holds("specialise", out, [](int at) {
    return 15 + 6 * (127 - at % 128) + 1000 * (at % 256 < 128 ? 128 : 22);
  });
  cudaFree(out);
  std::puts(is_right ? "PASS" : "FAIL");
}
