// The shapes and the budgets that this chapter's products share.
#pragma once

#include <string>

#include "harness/api/budget_parts.hpp"
#include "harness/api/half_matmuls.hpp"
#include "harness/cases.hpp"

namespace modern {

using namespace half_matmuls;
using sim::Counters;

/// @param chunk the cells in 16 bytes of a factor, of which k is a multiple
inline Shapes shapes(int chunk = 8) {
  return {product(1, 8, chunk),
          product(16, 16, 2 * chunk, "whole fragments"),
          product(17, 24, 5 * chunk, "k one chunk past a slice"),
          product(67, 72, 12 * chunk, "three slices"),
          product(5, 8, 41 * chunk, "more slices than stages"),
          product(257, 8, chunk, "m past 256"),
          product(129, 264, 3 * chunk, "past a tile both ways"),
          product(256, 256, 64 * chunk, "whole tiles").measured().optimised_only(),
          product(517, 392, 67 * chunk).gpu_only(),
          product(longest_side, 8, chunk).large(),
          product(3, longest_side, chunk).large(),
          product(3, 8, 1031 * chunk).large()};
}

/// The same size with other data. The flavor still starts with k.
inline Shape with_data(Shape shape, const std::string& data) {
  shape.name += '-' + data;
  shape.flavor += '-' + data;
  return shape;
}

inline Budget on_tensor_cores(const Shape& shape) {
  return at_least(0.9, {.title = "too little use of tensor cores",
                        .unit = "of the multiply-adds are done on tensor cores",
                        .advice = "Let warps multiply whole fragments.",
                        .count = per_multiply_add(shape, &Counters::matrix_multiply_adds)});
}

/// Only the first pass's copies must be waited for at once: a quarter of all, even with slices of
/// 128. Copying only the larger factor ahead gives less than two thirds.
inline Budget copies_in_flight() {
  return at_least(0.7, {.title = "copies do not overlap the products",
                        .unit = "of the loaded bytes are in flight while their warp multiplies",
                        .advice = "Start the next pass's copies with cp.async, then multiply this "
                                  "pass's slices, and only then wait for the copies.",
                        .count = &Counters::overlapped_copy_bytes,
                        .per = &Counters::global_load_bytes});
}

/// Pairs that are stored straight from a fragment fill half of each sector, which gives 2.
inline Budget whole_sectors_stored() {
  return at_most(1.5, {.title = "stores fill half a sector",
                       .unit = "bytes moved for each byte stored",
                       .advice = "A row of one fragment is only 16 bytes of c. Gather the results "
                                 "in shared memory, and let neighbouring threads store a long row.",
                       .count = parts::stored_sector_bytes,
                       .per = &Counters::global_store_bytes});
}

}  // namespace modern
