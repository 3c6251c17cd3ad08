// Flags, tickets and relaxed atomics that look like races, and are none.
// also: --optimized
#include <cuda/atomic>

#include "expect.cuh"

constexpr int blocks = 6, threads = 64, n = blocks * threads;

template <class Value>
using Atomic = cuda::atomic_ref<Value, cuda::thread_scope_device>;

// As in NVIDIA's guide and samples: no fence follows the ticket, and a plain store clears it.
template <class Partial>
__global__ void last_block_sums(Partial* partials, unsigned* tickets, int* total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    partials[blockIdx.x] = blockIdx.x + 1;
    __threadfence();
    is_last = atomicInc(tickets, blocks) == blocks - 1;
  }
  __syncthreads();
  if (!is_last) return;
  if (threadIdx.x < blocks) atomicAdd(total, partials[threadIdx.x]);
  if (threadIdx.x == 0) *tickets = 0;
}

__global__ void last_thread_reads(unsigned* tickets, int* sum, int* total) {
  atomicAdd_block(&sum[1 + blockIdx.x], 1);
  __syncthreads();
  if (threadIdx.x != 0) return;
  atomicAdd(sum, sum[1 + blockIdx.x]);
  __threadfence();
  if (atomicAdd(tickets, 1) == blocks - 1) *total = atomicAdd(sum, 0);
}

void tickets() {
  Array<int> partials(blocks), sums(1 + blocks, zero), totals(3, zero);
  Array<unsigned> count(1, zero);
  last_block_sums<volatile int><<<blocks, threads>>>(partials, count, totals);
  last_block_sums<int><<<blocks, threads>>>(partials, count, totals + 1);
  last_thread_reads<<<blocks, threads>>>(count, sums, totals + 2);
  wait_for_kernels();
  EXPECT(totals[0] == 21 && totals[1] == 21 && totals[2] == n);
}

// Warp 1 hands a value to warp 0, which hands it on to the next block.
__global__ void relay(volatile int* ready, int* cells, int* out) {
  __shared__ volatile int is_there;
  if (threadIdx.x == 0) is_there = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    cells[blockIdx.x] = 10 * blockIdx.x;
    __threadfence_block();
    is_there = 1;
  } else if (threadIdx.x == 0) {
    while (is_there == 0) {
    }
    __threadfence();
    ready[blockIdx.x] = 1;
    const int next = (blockIdx.x + 1) % blocks;
    while (ready[next] == 0) {
    }
    __threadfence();
    out[blockIdx.x] = cells[next];
  }
}

// The word says whose turn it is, and holds the sum so far.
__global__ void take_turns(volatile unsigned* word) {
  while (*word >> 16 != blockIdx.x) {
  }
  *word = *word + (1 << 16) + blockIdx.x;
}

// Each word tells by itself that it is there, so their order does not matter.
__global__ void two_notices(int* firsts, int* seconds, int* out) {
  Atomic<int>(firsts[blockIdx.x]).store(1, cuda::memory_order_relaxed);
  Atomic<int>(seconds[blockIdx.x]).store(2, cuda::memory_order_relaxed);
  if (blockIdx.x == 0) return;
  int first = 0, second = 0;
  while (second == 0 || first == 0) {
    second = Atomic<int>(seconds[blockIdx.x - 1]).load(cuda::memory_order_relaxed);
    first = Atomic<int>(firsts[blockIdx.x - 1]).load(cuda::memory_order_relaxed);
  }
  out[blockIdx.x] = first + second;
}

__global__ void peek(volatile int* best, volatile int* found, int* next) {
  for (int round = 0; round < 2; round++) {
    const int item = atomicAdd(next, 1);
    if (item > *best) atomicMax(const_cast<int*>(best), item);
    if (*found == 0) *found = 1;
  }
}

// Only a warp that may have something better takes the lock.
__global__ void check_twice(volatile int* best, int* lock) {
  if (threadIdx.x % 32 != 0) return;
  for (int value = global_index(); value < 2 * n; value += n) {
    if (value <= *best) continue;
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    if (value > *best) *best = value;
    __threadfence();
    atomicExch(lock, 0);
  }
}

void flags() {
  Array<int> ready(blocks, zero), cells(blocks), out(blocks), firsts(blocks, zero),
      seconds(blocks, zero), sums(blocks), words(5, zero);
  Array<unsigned> turn(1, zero);
  relay<<<blocks, threads>>>(ready, cells, out);
  take_turns<<<blocks, 1>>>(turn);
  two_notices<<<blocks, 1>>>(firsts, seconds, sums);
  peek<<<blocks, threads>>>(words, words + 1, words + 2);
  check_twice<<<blocks, threads>>>(words + 3, words + 4);
  wait_for_kernels();
  EXPECT(out[0] == 10 && turn[0] == (blocks << 16) + 15 && sums[1] == 3);
  EXPECT(words[0] == 2 * n - 1 && words[1] == 1 && words[3] == 2 * n - 32);
}

// The word around the counter also holds a byte that is never set, a plain one, and one past the
// end.
__global__ void count_in_byte(unsigned char* three) {
  if (global_index() == 70) three[1] = 9;
  if (threadIdx.x < 5) Atomic<unsigned char>(three[2]).fetch_add(1, cuda::memory_order_relaxed);
}

void bytes() {
  unsigned char *three, got[2];
  cudaMalloc(&three, 3);
  cudaMemset(three + 2, 0, 1);
  count_in_byte<<<blocks, threads>>>(three);
  cudaMemcpy(got, three + 1, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(three);
  EXPECT(got[0] == 9 && got[1] == 5 * blocks);
}

int main() {
  tickets();
  flags();
  bytes();
  return verdict();
}
