// Threads that share data through atomics, locks and fences.
// also: --optimized
#include "expect.cuh"

constexpr int blocks = 4, threads = 64, n = blocks * threads;

struct Totals {
  int sum, least, most, bits, swapped;
  unsigned ring;
  unsigned long long wide;
  float real, largest;
  double precise;
};

__device__ void atomic_max(float* address, float value) {
  int* word = reinterpret_cast<int*>(address);
  int old = *word, assumed;  // The plain first read is only a guess, as in NVIDIA's guide.
  do {
    assumed = old;
    old = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (old != assumed);
}

__global__ void combine(Totals* totals) {
  const int i = global_index();
  atomicSub(&totals->sum, i);
  atomicMin(&totals->least, -i);
  if (i > totals->most) atomicMax(&totals->most, i);  // A stale value costs only a spare atomic.
  atomicOr(&totals->bits, 1 << i % 8);
  atomicExch(&totals->swapped, 9);
  atomicInc(&totals->ring, 9);
  atomicAdd(&totals->wide, 1ULL << 33);
  atomicAdd(&totals->real, 0.5F);
  atomicAdd(&totals->precise, 0.25);
  atomic_max(&totals->largest, i);
}

void operations() {
  Array<Totals> totals(1, [](int) { return Totals{}; });
  combine<<<blocks, threads>>>(totals);
  wait_for_kernels();
  const Totals& got = totals[0];
  EXPECT(got.sum == -n * (n - 1) / 2 && got.least == 1 - n && got.most == n - 1);
  EXPECT(got.bits == 255 && got.swapped == 9 && got.ring == n % 10 && got.wide == 1ULL << 41);
  EXPECT(got.real == 128 && got.precise == 64 && got.largest == n - 1);
}

__device__ void lock(int* mutex) {
  while (atomicCAS(mutex, 0, 1) != 0) {
  }
  __threadfence();
}
__device__ void unlock(int* mutex) {
  __threadfence();
  atomicExch(mutex, 0);
}

__global__ void count_under_locks(int* mutex, volatile int* total) {
  __shared__ int block_mutex;
  __shared__ volatile int block_total;
  if (threadIdx.x == 0) block_total = block_mutex = 0;
  __syncthreads();
  lock(&block_mutex);
  block_total = block_total + 1;
  unlock(&block_mutex);
  __syncthreads();
  if (threadIdx.x >= 3) return;
  lock(mutex);
  *total = *total + block_total;
  unlock(mutex);
}

// Each block waits for the one that started before it, as in a single-pass scan.
__global__ void chain(int* tickets, volatile int* ready, volatile int* sums) {
  __shared__ int ticket;
  if (threadIdx.x == 0) {
    ticket = atomicAdd(tickets, 1);
    while (ticket > 0 && ready[ticket - 1] == 0) {
    }
    __threadfence();
  }
  __syncthreads();
  const int i = ticket * threads + threadIdx.x;
  sums[i] = (ticket > 0 ? sums[i - threads] : 0) + 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) ready[ticket] = 1;
}

// The grid is small enough to be resident all at once.
__global__ void meet(int* arrived, volatile int* cells, int* out) {
  cells[global_index()] = global_index();
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < blocks) {
    }
    __threadfence();
  }
  __syncthreads();
  out[global_index()] = cells[n - 1 - global_index()];
}

void handovers() {
  Array<int> words(4, zero), ready(blocks, zero), sums(n), cells(n), out(n);
  count_under_locks<<<blocks, threads>>>(words, words + 1);
  chain<<<blocks, threads>>>(words + 2, ready, sums);
  meet<<<blocks, threads>>>(words + 3, cells, out);
  wait_for_kernels();
  EXPECT(words[1] == 3 * n && sums[n - 1] == blocks && out[0] == n - 1);
}

// One atomic for each warp reserves room for all of its lanes.
__global__ void keep_odd(int* count, int* kept) {
  if (scattered(global_index()) % 2 == 0) return;
  const unsigned active = __activemask(), lane = threadIdx.x % 32;
  const int leader = __ffs(active) - 1;
  int base;
  if (lane == leader) base = atomicAdd(count, __popc(active));
  base = __shfl_sync(active, base, leader);
  kept[base + __popc(active & ((1U << lane) - 1))] = 1;
}

__global__ void insert(int* keys, int* values) {
  const int key = global_index() + 1;
  int slot = scattered(key) % (2 * n);
  while (atomicCAS(&keys[slot], 0, key) != 0) slot = (slot + 1) % (2 * n);
  values[slot] = -key;
}

void reservations() {
  Array<int> count(1, zero), kept(n, zero), keys(2 * n, zero), values(2 * n, zero);
  keep_odd<<<blocks, threads>>>(count, kept);
  insert<<<blocks, threads>>>(keys, values);
  wait_for_kernels();
  int odd = 0;
  for (int i = 0; i < n; i++) odd += scattered(i) % 2;
  EXPECT(count[0] == odd && kept[odd - 1] == 1 && kept[odd] == 0);
  for (int slot = 0; slot < 2 * n; slot++) EXPECT(values[slot] == -keys[slot]);
}

int main() {
  operations();
  handovers();
  reservations();
  return verdict();
}
