// Finds the k largest values by radix select: histograms narrow down the key of the k-th, a digit
// at a time. The keys from that one up are then collected and put in order.
// Task: chapters/16-irregular/top_k/task.hpp
#include "../../chapters/cuda_check.hpp"

using Key = unsigned long long;

constexpr int digit_bits = 8;
constexpr int bins = 1 << digit_bits;
constexpr int block_size = 256;

// A better candidate has a larger key, and no two keys are equal.
__device__ Key key_of(float value, int index) {
  // TODO: the value's bits, put in order, and below them the index with its bits flipped.
  return 0;
}

// TODO: a kernel that counts one digit, in the keys that agree with the threshold above that digit.
// TODO: a kernel, or host code, that picks the threshold's next digit from the counts.
// TODO: a kernel that collects the keys from the threshold up, and one that puts them in order.

void top_k(const float* values, int* indices, int n, int k) {
  // TODO: find the threshold from its highest digit down; collect the winners; order them.
}
