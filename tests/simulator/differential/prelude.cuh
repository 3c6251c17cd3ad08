// What every generated program shares: its inputs, and a hash of all that each kernel computed.
#pragma once

#include <cstdio>

constexpr unsigned block_threads = 64;
constexpr unsigned all_threads = 2 * block_threads;
constexpr unsigned input_count = 256;

struct Results {
  unsigned long long hashes[all_threads];
  unsigned cells[all_threads];
  float float_cells[all_threads];
  unsigned totals[8];
};

// Which NaN an operation gives is the one thing that PTX leaves open.
__device__ inline unsigned long long bits(float x) { return x != x ? 1 : __float_as_uint(x); }
__device__ inline unsigned long long bits(double x) { return x != x ? 1 : __double_as_longlong(x); }
template <class T>
__device__ unsigned long long bits(T x) {
  return x;
}

__device__ __noinline__ inline unsigned mix(unsigned value, unsigned depth) {
  return depth == 0 ? value : mix(value * 33 + depth, depth - 1) ^ depth;
}

using Kernel = void (*)(const unsigned*, Results*);

inline bool run(unsigned seed, Kernel kernel) {
  // Edges of the integers, of float and of the upper half of a double; then random words, of which
  // half are floats of ordinary size.
  unsigned inputs[input_count] = {
      0,          1,          2,          31,         32,         33,         64,
      0x7fffffff, 0x80000000, 0xffffffff, 0x3f800000, 0xbfc00000, 0x40200000, 0x7f800000,
      0xff800000, 0x7f7fffff, 0x00800000, 0x007fffff, 0x4f000000, 0xcf000000, 0x5f000000,
      0x477ff000, 0x33000000, 0x7ff00000, 0x41e00000, 0x43e00000, 0x3ff80000, 0x00100000,
      0x7c00fc00, 0x7bff0001, 0x3c008000, 0x3f000000};
  unsigned state = seed;
  for (unsigned index = 32; index < input_count; ++index) {
    state = state * 1664525U + 1013904223U;
    const unsigned word = state ^ (state >> 15);
    inputs[index] = index % 2 != 0 ? word : (word & 0x83ffffff) + 0x3e000000;
  }

  unsigned* device_inputs = nullptr;
  Results* device_results = nullptr;
  Results results{};
  cudaMalloc(&device_inputs, sizeof inputs);
  cudaMalloc(&device_results, sizeof results);
  cudaMemcpy(device_inputs, inputs, sizeof inputs, cudaMemcpyHostToDevice);
  cudaMemset(device_results, 0, sizeof results);
  kernel<<<all_threads / block_threads, block_threads>>>(device_inputs, device_results);
  cudaMemcpy(&results, device_results, sizeof results, cudaMemcpyDeviceToHost);
  cudaFree(device_inputs);
  cudaFree(device_results);

  unsigned long long hash = 0;
  const auto fold = [&](unsigned long long value) {
    hash = (hash ^ value ^ (hash >> 29)) * 1099511628211ULL;
  };
  for (const unsigned long long value : results.hashes) fold(value);
  for (const unsigned value : results.totals) fold(value);
  std::printf("%u %016llx\n", seed, hash);
  return cudaGetLastError() == cudaSuccess;
}
