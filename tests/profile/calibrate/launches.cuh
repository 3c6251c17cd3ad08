// The clock, what launches and blocks cost, and copies over the bus.
#pragma once

#include <vector>

#include "measure.cuh"

__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

__global__ void do_nothing() {}

inline double measure_hertz(const Card& card) {
  constexpr long long cycles = 20'000'000;
  for (int round = 0; round < 10; ++round) spin<<<card.multiprocessors, most_threads>>>(cycles);
  return cycles / (seconds_of([] { spin<<<1, 1>>>(2 * cycles); }) -
                   seconds_of([] { spin<<<1, 1>>>(cycles); }));
}

inline void measure_launches(const Card& card) {
  print("megahertz", card.hertz / 1e6);
  print("launch", cycles_for_each(card, 200, [&](int count) {
          spin<<<1, 1>>>(4'000'000);  // The host queues the rest meanwhile.
          for (int launch = 0; launch < count; ++launch)
            do_nothing<<<card.multiprocessors, lanes>>>();
        }));
  const auto for_a_block = [&](int threads, int shared_bytes) {
    return cycles_for_each(card, 1000, [&](int count) {
      do_nothing<<<count * card.multiprocessors, threads, shared_bytes>>>();
    });
  };
  print("block_interval", for_a_block(lanes, 0));
  constexpr int room_for_one = 160 << 10;
  check(
      cudaFuncSetAttribute(do_nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, room_for_one));
  const double smallest = print("block_turnover", for_a_block(lanes, room_for_one));
  print("warp_turnover", (for_a_block(most_threads, room_for_one) - smallest) / (most_warps - 1));
}

inline void measure_bus(const Card& card) {
  constexpr size_t bytes = 64 << 20;
  const auto both_ways = [&](void* host) {
    return 2e-9 * bytes / seconds_of([&] {
             check(cudaMemcpy(host, card.pool, bytes, cudaMemcpyDeviceToHost));
             check(cudaMemcpy(card.pool, host, bytes, cudaMemcpyHostToDevice));
           });
  };
  void* pinned = nullptr;
  check(cudaMallocHost(&pinned, bytes));
  print("pinned_copies", both_ways(pinned));
  check(cudaFreeHost(pinned));
  print("pageable_copies", both_ways(std::vector<char>(bytes).data()));
}
