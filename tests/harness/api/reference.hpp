/// @file
/// Host references that several chapters share.
#pragma once

#include <cstddef>
#include <vector>

namespace harness {

/// `a[i] + b[i]`. One addition rounds the same way everywhere, so the result needs no tolerance.
template <class T>
std::vector<T> elementwise_sum(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> sums(a.size());
  for (std::size_t index = 0; index < sums.size(); ++index) sums[index] = a[index] + b[index];
  return sums;
}

}  // namespace harness
