// What the benchmarks of a card's constants share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

constexpr int lanes = 32;
constexpr int most_threads = 1024;
constexpr int most_warps = most_threads / lanes;
constexpr size_t pool_bytes = size_t{2} << 30;

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

struct Card {
  int multiprocessors = 0;
  double hertz = 0;
  unsigned* pool = nullptr;  // Zeros, which the compiler cannot know.
};

// As a line of `Rates`.
inline double print(const char* name, double value) {
  std::printf(".%s = %.4g,\n", name, value);
  return value;
}

// The median of five runs, after one to warm up.
template <class Work>
double seconds_of(const Work& work) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  work();
  std::array<float, 5> milliseconds{};
  for (float& elapsed : milliseconds) {
    check(cudaEventRecord(start));
    work();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&elapsed, start, stop));
  }
  check(cudaGetLastError());
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  std::sort(milliseconds.begin(), milliseconds.end());
  return milliseconds[2] * 1e-3;
}

// For each further unit of `work(count)`, so that the launch itself drops out.
template <class Work>
double cycles_for_each(const Card& card, int count, const Work& work) {
  const double once = seconds_of([&] { work(count); });
  return (seconds_of([&] { work(2 * count); }) - once) * card.hertz / count;
}

constexpr int steps_in_a_round = 128;

// Each thread takes `chains` independent values through `step`, again and again.
template <int chains, class First, class Step>
__global__ void repeat(First first, Step step, int rounds, unsigned* pool) {
  using Value = decltype(first(pool));
  Value values[chains];
  for (int chain = 0; chain < chains; ++chain) values[chain] = first(pool + chain);
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int turn = 0; turn < steps_in_a_round; ++turn)
      values[turn % chains] = step(values[turn % chains], pool);
  }
  if (rounds >= 0) return;
  // Never reached, but the compiler must keep the work for it.
  for (int chain = 0; chain < chains; ++chain)
    reinterpret_cast<Value*>(pool)[chain] = values[chain];
}

// Cycles from one step to the next that needs its result.
template <class First, class Step>
double latency_of(const Card& card, First first, Step step, int threads = lanes) {
  const auto run = [&](int rounds) { repeat<1><<<1, threads>>>(first, step, rounds, card.pool); };
  return cycles_for_each(card, 200, run) / steps_in_a_round;
}

// Cycles of a full multiprocessor for each step of each warp.
template <class First, class Step>
double interval_of(const Card& card, First first, Step step) {
  const auto run = [&](int rounds) {
    repeat<4><<<card.multiprocessors, most_threads>>>(first, step, rounds, card.pool);
  };
  return cycles_for_each(card, 100, run) / steps_in_a_round / most_warps;
}
