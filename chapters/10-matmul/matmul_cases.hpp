// The shapes and the budgets that this chapter's products share.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "harness/api/budget_parts.hpp"
#include "harness/api/matmuls.hpp"
#include "harness/cases.hpp"

namespace matmuls {

inline Shapes shapes() {
  return {product(1, 1, 1),
          product(1, 1, 2, "a dot product"),
          product(2, 3, 1),
          product(2, 3, 4),
          product(4, 3, 2),
          product(3, 4, 33, "k one past a tile"),
          product(16, 16, 16),
          product(15, 17, 31),
          product(17, 15, 17),
          product(32, 32, 64, "whole tiles"),
          product(33, 31, 65),
          product(63, 65, 15),
          product(64, 64, 32, "whole tiles"),
          product(65, 68, 36, "rows of whole float4s"),
          product(131, 67, 19, "primes"),
          product(67, 131, 9, "n past 128"),
          product(2, 1031, 3, "very wide"),
          product(1031, 2, 3, "very tall"),
          product(19, 18, 1031, "a long sum"),
          product(256, 256, 64, "whole tiles").measured(),
          product(389, 517, 263, "primes").gpu_only(),
          product(32'768, 5, 7).large(),
          product(5, 32'768, 7).large(),
          product(21, 23, 32'768).large()};
}

/// Square tiles of side T fetch 8 / T bytes. Staging only one of the matrices fetches over 1.1.
inline std::vector<Budget> staged_in_tiles(const Shape& shape) {
  return {at_most(0.75, {.title = "too many global loads",
                         .unit = "bytes fetched from global memory per multiply-add",
                         .advice = "Stage tiles of both a and b in shared memory, 16 or more on a "
                                   "side, and load them with threadIdx.x running along a row.",
                         .count = per_multiply_add(shape, parts::loaded_sector_bytes)}),
          at_least(0.01, {.title = "too little use of shared memory",
                          .unit = "shared loads per multiply-add",
                          .advice = "This exercise is about taking the factors from tiles in "
                                    "__shared__ arrays.",
                          .count = per_multiply_add(shape, &sim::Counters::shared_load_lanes)})};
}

/// A patch of R x C cells for each thread reads (R + C) / (R C) floats: 1 for 2 x 2, more for any
/// single row or column, and 0.5 for 4 x 4.
inline Budget reuse_in_registers(const Shape& shape) {
  return [k = depth(shape)](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr double most = 0.85;
    // A float4 is one load but four floats, so the busiest thread's bytes count too.
    double floats = 0;
    for (const sim::Launch& launch : run.launches) {
      floats += std::max<double>(launch.totals.shared_load_lanes,
                                 launch.shared_load_bytes.value / 4.0 * launch.storing_threads);
    }
    const double measured = floats / run.elements / k;
    if (measured <= most) return std::nullopt;
    return missed_budget(
        "too many shared loads", run.worst_line(&sim::Counters::shared_load_lanes),
        figure(measured) + " floats read from shared memory per multiply-add",
        "at most " + figure(most),
        "Give each thread several rows and several columns of c, such as 4 x 4, so "
        "that each float that it reads is used several times.");
  };
}

}  // namespace matmuls
