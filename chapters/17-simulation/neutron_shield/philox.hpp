// The generator Philox 4x32-10, with the key and the counter that cuRAND gives it.
#pragma once

#include <array>
#include <cstdint>

class Philox {
 public:
  Philox(std::uint64_t seed, std::uint32_t subsequence) : seed_(seed), subsequence_(subsequence) {}

  /// What `curand_uniform` gives. The product is exact, so fusing it with the sum changes nothing.
  float uniform() {
    if (drawn_ % words_.size() == 0) words_ = scrambled(drawn_ / words_.size());
    return static_cast<float>(words_[drawn_++ % words_.size()]) * 0x1p-32F + 0x1p-33F;
  }

 private:
  using Words = std::array<std::uint32_t, 4>;

  static std::uint32_t low(std::uint64_t both) { return static_cast<std::uint32_t>(both); }
  static std::uint32_t high(std::uint64_t both) { return low(both >> 32); }

  Words scrambled(std::uint64_t count) const {
    Words words = {low(count), high(count), subsequence_, 0};
    for (std::uint32_t round = 0; round < 10; ++round) {
      const std::uint64_t first = std::uint64_t{0xd2511f53} * words[0];
      const std::uint64_t second = std::uint64_t{0xcd9e8d57} * words[2];
      words = {high(second) ^ words[1] ^ (low(seed_) + round * 0x9e3779b9), low(second),
               high(first) ^ words[3] ^ (high(seed_) + round * 0xbb67ae85), low(first)};
    }
    return words;
  }

  std::uint64_t seed_;
  std::uint32_t subsequence_;
  std::uint64_t drawn_ = 0;
  Words words_ = {};
};
