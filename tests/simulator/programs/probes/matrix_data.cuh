/// @file
/// What the probes of tensor cores share: inputs that test rounding, and hashes of results.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <type_traits>

/// Each trial is one warp's work. Trial `t` has data of the kind `t % kinds`.
enum Kind { similar_sizes, mixed_sizes, tiny, extremes, kinds };
constexpr int trials = 4 * kinds;

enum class E4m3 : uint8_t {};
enum class E5m2 : uint8_t {};

inline uint64_t random_bits() {
  static uint64_t state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state ^ (state >> 32)) * 0x9e3779b97f4a7c15ULL >> 4;
}

/// The bits of a random number in a format with so many bits of exponent and fraction.
inline uint64_t random_float(int exponent_bits, int fraction_bits, int kind, bool is_sum) {
  const int highest = (1 << exponent_bits) - 1;
  const int bias = highest / 2;
  const auto below = [](int count) { return static_cast<int>(random_bits() % count); };
  uint64_t fraction = random_bits() & ((1ULL << fraction_bits) - 1);
  int exponent = kind == similar_sizes ? bias - below(2) : bias + 4 - below(14);
  // Half of the factors are subnormal or nearly so, and so are the sums.
  if (kind == tiny && (is_sum || below(2) == 0)) exponent = below(3);
  if (kind == tiny && exponent > 2)
    exponent = exponent_bits == 5 ? 3 + below(4) : bias / 2 - below(4);
  if (kind == extremes && below(12) == 0) exponent = highest - 1;
  if (kind == extremes && below(100) == 0) exponent = highest;
  if (exponent == highest && below(4) != 0) fraction = 0;
  if (kind != similar_sizes && below(kind == mixed_sizes ? 8 : 2) == 0) fraction = exponent = 0;
  if (exponent < 0) exponent = 0;
  const uint64_t sign = below(2);
  return (sign << exponent_bits | exponent) << fraction_bits | fraction;
}

/// `count` elements for each trial, in managed memory.
template <class T>
class Trials {
 public:
  explicit Trials(int count, bool is_sum = false) : count_(count) {
    cudaMallocManaged(&data_, trials * count * sizeof(T));
    for (int at = 0; at < trials * count; at++) {
      const int kind = at / count % kinds;
      uint64_t bits = random_bits();
      if (std::is_same_v<T, E4m3>) bits = random_float(4, 3, kind, is_sum);
      if (std::is_same_v<T, E5m2>) bits = random_float(5, 2, kind, is_sum);
      if (std::is_same_v<T, half>) bits = random_float(5, 10, kind, is_sum);
      if (std::is_same_v<T, nv_bfloat16>) bits = random_float(8, 7, kind, is_sum);
      if (std::is_same_v<T, float>) bits = random_float(8, 23, kind, is_sum);
      if (std::is_same_v<T, double>) bits = random_float(11, 52, kind % extremes, is_sum);
      if (std::is_same_v<T, int> && kind == extremes) bits = 0x80000000U + bits % 100000 - 50000;
      std::memcpy(static_cast<void*>(&data_[at]), &bits, std::min(sizeof(T), sizeof bits));
    }
  }
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;
  ~Trials() { cudaFree(data_); }

  operator T*() const { return data_; }

  /// One hash for each kind of data.
  void print(const char* name) const {
    cudaDeviceSynchronize();
    uint32_t hashes[kinds] = {};
    const auto* bytes = reinterpret_cast<const unsigned char*>(data_);
    for (size_t at = 0; at < trials * count_ * sizeof(T); at++) {
      uint32_t& hash = hashes[at / sizeof(T) / count_ % kinds];
      hash = (hash ^ bytes[at] ^ (hash >> 15)) * 16777619U;
    }
    for (const uint32_t hash : hashes) std::printf("%08x ", hash);
    std::puts(name);
  }

 private:
  T* data_ = nullptr;
  int count_;
};
