// The caches and DRAM.
#pragma once

#include <numeric>
#include <vector>

#include "measure.cuh"

constexpr int line_words = 32;
constexpr int sector_words = 8;
constexpr size_t megabyte = 1 << 20;
constexpr size_t within_l2 = 4 * megabyte;
constexpr size_t beyond_l2 = pool_bytes / 2;

enum class Use : unsigned char { read, write, copy, add, add_floats };

__device__ inline unsigned bits_of(unsigned word) { return word; }
__device__ inline unsigned bits_of(uint4 words) { return words.x | words.y | words.z | words.w; }

// The grid goes through `mask + 1` cells in order, and round again. Each thread starts `ahead`
// accesses, and waits for them.
template <Use use, int ahead, class Cell>
__global__ void stream(Cell* cells, unsigned mask, unsigned first, int steps) {
  unsigned index = first + blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned stride = gridDim.x * blockDim.x;
#pragma unroll 1
  for (int step = 0; step < steps; step += ahead) {
    Cell values[ahead] = {};
    for (int turn = 0; use != Use::write && turn < ahead; ++turn)
      values[turn] = __ldcg(cells + ((index + turn * stride) & mask));
    unsigned zero = 0;
    for (int turn = 0; turn < ahead; ++turn) {
      const unsigned place = (index + turn * stride) & mask;
      if (use == Use::read) zero |= bits_of(values[turn]);
      if (use != Use::read) cells[use == Use::copy ? place + mask + 1 : place] = values[turn];
    }
    index += ahead * stride + zero;
  }
  if (steps < 0 || index == ~0U) cells[0] = Cell{};
}

// Groups of `words` lanes each use that many words, at the start of a random slot.
template <Use use>
__global__ void scatter(unsigned* pool, unsigned slots, int slot_words, int words, unsigned seed,
                        int steps) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned bits = (thread / words + seed) * 0x9e3779b1U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  unsigned zero = 0;
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    bits = bits * 1664525U + 1013904223U;
    unsigned* word =
        pool + size_t{__umulhi(bits ^ bits << 13, slots)} * slot_words + thread % words;
    if (use == Use::read) zero |= __ldcg(word);
    if (use == Use::write) *word = 0;
    if (use == Use::add) atomicAdd(word, seed >> 31);
    if (use == Use::add_floats) atomicAdd(reinterpret_cast<float*>(word), 0.0F);
  }
  if (zero != 0) pool[0] = 0;
}

// One thread follows pointers, and notes how long each hop takes.
__global__ void hop(void** cell, int hops, unsigned* cycles) {
  __shared__ unsigned times[2048];
#pragma unroll 1
  for (int turn = 0; turn <= hops; ++turn) {
    cell = reinterpret_cast<void**>(__ldcg(reinterpret_cast<unsigned long long*>(cell)));
    times[turn] = clock();
  }
  if (cell == nullptr) return;
  for (int turn = 0; turn < hops; ++turn) cycles[turn] = times[turn + 1] - times[turn];
}

__global__ void link_cells(void** cells, int stride) {
  cells[blockIdx.x * stride] = cells + (blockIdx.x + 1) * stride;
}

struct OwnAddress {
  __device__ unsigned long long operator()(unsigned* pool) const {
    auto* cell = reinterpret_cast<unsigned long long*>(pool);
    return *cell = reinterpret_cast<unsigned long long>(cell);
  }
};

struct OnOwnLineAndBank {
  __device__ unsigned operator()(const unsigned* pool) const {
    return *pool + threadIdx.x % lanes * (line_words + 1);
  }
};

class MemoryBenchmarks {
 public:
  explicit MemoryBenchmarks(const Card& card) : card_(card), all_(card.multiprocessors) {}

  void measure_l1() {
    print("l1_latency",
          latency_of(card_, OwnAddress(), [] __device__(unsigned long long address, unsigned*) {
            asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(address));
            return address;
          }));
    check(cudaMemset(card_.pool, 0, megabyte));
    print("l1_line_interval",
          interval_of(card_, OnOwnLineAndBank(), [] __device__(unsigned word, unsigned* pool) {
            unsigned zero = 0;
            asm volatile("ld.global.ca.u32 %0, [%1];" : "=r"(zero) : "l"(pool + word));
            return word + zero;
          }) / lanes);
    // With few multiprocessors at work, their links are what is slowest.
    print("link_read_sector", for_a_line<Use::read>(8, within_l2) / 4);
    print("link_write_sector", for_a_line<Use::write>(8, within_l2) / 4);
  }

  void measure_l2() {
    print("l2_latency", mean_of(hop_times(false)));
    print("l2_read_request", for_a_group<Use::read>(within_l2, 1));
    print("l2_read_sector", for_a_line<Use::read>(all_, within_l2) / 4);
    print("l2_write_request", for_a_group<Use::write>(within_l2, 1));
    print("l2_write_sector", for_a_line<Use::write>(all_, within_l2) / 4);
    print("l2_atomic_request", for_a_group<Use::add>(within_l2, 1));
    print("l2_atomic_sector", for_a_group<Use::add>(within_l2, line_words) / 4);
    print("hot_sector", for_a_group<Use::add>(4 * sector_words, 1, 2) / all_);
    print("hot_float", for_a_group<Use::add_floats>(4 * sector_words, 1, 2) / all_);
    // Random reads of an area miss as often as the cache fails to hold it.
    constexpr double area = 64 * megabyte;
    const double misses = for_a_group<Use::read>(area, 1) / for_a_group<Use::read>(beyond_l2, 1);
    print("l2_megabytes", (1 - misses) / (1 / area - misses / beyond_l2) / megabyte);
  }

  void measure_dram() {
    const std::vector<unsigned> times = hop_times(true);
    print("dram_latency", mean_of(times));
    print("dram_spread", times[times.size() * 9 / 10] - times[times.size() / 10]);
    const double read = print("dram_read_line", for_a_line<Use::read>(all_, beyond_l2));
    print("dram_read_half_line", for_a_group<Use::read>(beyond_l2, 1));
    print("dram_write_line", for_a_line<Use::write>(all_, beyond_l2));
    const double copy = print("dram_copy_line", for_a_line<Use::copy>(all_, beyond_l2));
    print("dram_partial_write", for_a_group<Use::write>(beyond_l2, 1));
    print("read_queueing", queueing<Use::read>(2, read));
    print("mixed_queueing", queueing<Use::copy>(1, copy));
  }

 private:
  static double mean_of(const std::vector<unsigned>& times) {
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
  }

  // Cycles of one multiprocessor for each line that it streams.
  template <Use use>
  double for_a_line(int blocks, size_t bytes) {
    return cycles_for_each(card_, 800,
                           [&](int steps) {
                             stream<use, 4><<<blocks, most_threads>>>(
                                 reinterpret_cast<uint4*>(card_.pool), bytes / sizeof(uint4) - 1,
                                 next_start(), steps);
                           }) /
           (most_threads * sizeof(uint4) / (4.0 * line_words));
  }

  // The same for each group of lanes that goes to a random place.
  template <Use use>
  double for_a_group(size_t bytes, int words, int steps = 60) {
    const int slot_words = std::max(words, sector_words);
    return cycles_for_each(card_, steps,
                           [&](int count) {
                             scatter<use><<<2 * all_, most_threads>>>(
                                 card_.pool, bytes / 4 / slot_words, slot_words, words,
                                 next_start() >> 1, count);
                           }) *
           words / (2 * most_threads);
  }

  // A queue's wait is some constant times busy / (1 - busy). Each warp here waits for one line.
  template <Use use>
  double queueing(int blocks_each, double line_cycles) {
    const auto latency = [&](int blocks, int threads) {
      return cycles_for_each(card_, 400, [&](int steps) {
        stream<use, 1><<<blocks, threads>>>(card_.pool, beyond_l2 / 4 - 1, next_start(), steps);
      });
    };
    const double loaded = latency(blocks_each * all_, most_threads);
    const double busy = blocks_each * most_warps * line_cycles / loaded;
    return (loaded - latency(all_, lanes)) * (1 - busy) / busy;
  }

  // In rising order.
  std::vector<unsigned> hop_times(bool is_cold) {
    constexpr int hops = 1500;
    constexpr int stride = 528;
    void** cells = reinterpret_cast<void**>(card_.pool);
    unsigned* cycles = card_.pool + beyond_l2 / 4;
    link_cells<<<hops + 2, 1>>>(cells, stride);
    if (is_cold) {
      stream<Use::read, 4><<<all_, most_threads>>>(cycles, beyond_l2 / 4 - 1, 0, 1000);
    } else {
      hop<<<1, 1>>>(cells, hops, cycles);
    }
    hop<<<1, 1>>>(cells, hops, cycles);
    std::vector<unsigned> times(hops);
    check(cudaMemcpy(times.data(), cycles, hops * sizeof(unsigned), cudaMemcpyDeviceToHost));
    check(cudaMemset(card_.pool, 0, pool_bytes));
    std::sort(times.begin(), times.end());
    return times;
  }

  // So that a run finds nothing of the last one in the cache.
  unsigned next_start() { return start_ += 0x0500'0000 + 0x8000; }

  const Card& card_;
  int all_;
  unsigned start_ = 0;
};
