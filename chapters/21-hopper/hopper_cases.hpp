// The shapes and the budgets that this chapter's exercises share.
#pragma once

#include <vector>

#include "harness/api/half_matmuls.hpp"
#include "harness/cases.hpp"

namespace hopper {

using namespace harness;
using half_matmuls::per_multiply_add;
using half_matmuls::product;
using sim::Counters;

inline Budget loads_by_tma() {
  return at_least(0.9, {.title = "too little use of the copy engine",
                        .unit = "of the bytes that are loaded come by TMA",
                        .advice = "This exercise is about bringing tiles in with tma_load.",
                        .count = &Counters::bulk_load_bytes,
                        .per = &Counters::global_load_bytes});
}

/// The ready-made budget advises padding, which a box cannot have.
inline Budget no_bank_conflicts(const char* advice) {
  const auto passes = [](const Counters& counters) -> double {
    return counters.shared_load_wavefronts + counters.shared_store_wavefronts;
  };
  const auto needed = [=](const Counters& counters) {
    return passes(counters) - counters.shared_load_conflicts - counters.shared_store_conflicts;
  };
  return at_most(1.5, {.title = "bank conflicts",
                       .unit = "passes over the banks for each that is needed",
                       .advice = advice,
                       .count = passes,
                       .per = needed});
}

inline Shapes product_shapes() {
  return {product(1, 8, 8),
          product(9, 16, 24, "k past one wgmma"),
          product(64, 64, 64, "one pass"),
          product(65, 72, 72, "each side past a box"),
          product(129, 264, 40, "m and n past a tile"),
          product(17, 8, 648, "eleven passes"),
          product(2055, 2312, 200).gpu_only(),
          product(3, 8, 32'768).large()};
}

inline std::vector<Budget> wgmma_on_copied_tiles(const Shape& shape) {
  return {at_least(0.9, {.title = "too little use of wgmma",
                         .unit = "of the multiply-adds are done by wgmma",
                         .advice = "This exercise is about letting warpgroups multiply tiles.",
                         .count = per_multiply_add(shape, &Counters::warpgroup_multiply_adds)}),
          loads_by_tma()};
}

/// Tiles of R x C load 2 / R + 2 / C bytes for each multiply-add.
inline Budget reuse_of_tiles(const Shape& shape, double bytes, const char* advice) {
  return at_most(bytes, {.title = "too many global loads",
                         .unit = "bytes loaded from global memory per multiply-add",
                         .advice = advice,
                         .count = per_multiply_add(shape, &Counters::global_load_bytes)});
}

}  // namespace hopper
