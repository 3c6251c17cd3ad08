// The shapes and the budget that the three transposes share.
#pragma once

#include <vector>

#include "harness/api/transposes.hpp"
#include "harness/cases.hpp"

namespace transposes {

inline Shapes shapes() {
  // 1, T - 1, T, T + 1, 2T - 1 and 2T + 1, for tiles of T = 16 and 32.
  return crossed({1, 15, 16, 17, 31, 32, 33, 63, 65}) + large_matrices() +
         Shapes{matrix(2, 3), matrix(3, 2), matrix(2, 33, "one column past a tile"),
                matrix(33, 2, "one row past a tile"), matrix(1, 1031, "a single row"),
                matrix(1031, 1, "a single column"), matrix(131, 67, "primes"),
                matrix(67, 131, "primes"), matrix(2, 32'768, "the widest allowed"),
                matrix(32'768, 2, "the tallest allowed"),
                // Rows of both matrices start on a sector, so edges cost an honest answer nothing.
                matrix(256, 256, "whole tiles").measured(),
                matrix(264, 328, "whole sectors, but not whole tiles").measured()};
}

/// A tile of any size gives 1. The best that a float per thread does without one is 2, in blocks
/// of 8 x 8.
inline std::vector<Budget> coalesced_both_ways() {
  return {coalesced_loads(1.5), coalesced_stores(1.5)};
}

}  // namespace transposes
