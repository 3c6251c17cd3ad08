// The shapes and budgets that softmax and layer_norm share, and the unit of all tolerances.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/api/budget_parts.hpp"
#include "harness/api/expected.hpp"
#include "harness/cases.hpp"

namespace neural {

using namespace harness;
using sim::Counters;

/// The largest relative error of one rounding to float.
constexpr double roundoff = 0x1p-24;

/// A flavour whose label says what is hard about the data, since a wrong value does not.
inline Shape with_data(const Shape& shape, const std::string& flavor, const std::string& note) {
  return shape.with(flavor).labelled(shape.label + ", " + note);
}

inline Shapes row_shapes() {
  return {matrix(1, 1, "a single cell"),
          matrix(1, 2),
          matrix(2, 1),
          matrix(2, 3),
          matrix(2, 31, "one short of a warp"),
          matrix(2, 32, "one warp"),
          matrix(2, 33, "one past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(3, 255, "one short of a block of 256"),
          matrix(3, 256, "one block of 256"),
          matrix(3, 257, "one past a block of 256"),
          matrix(2, 1025, "one past the largest block"),
          matrix(1031, 3, "very tall"),
          matrix(16, 4000).measured(),
          matrix(1, 12'288, "a row of exactly 48 KB"),
          matrix(2, 32'768, "the widest allowed"),
          matrix(515, longest_side).large(),
          matrix(longest_side, 515, "the tallest allowed").large()};
}

/// Even one block that walks through all the measured rows three times stays under half of this.
inline std::optional<sim::Finding> no_thread_reads_a_whole_row(const Measurement& run) {
  constexpr double allowed = 3000;
  const sim::Peak global = run.peak(&sim::Launch::global_load_bytes);
  const sim::Peak shared = run.peak(&sim::Launch::shared_load_bytes);
  const bool in_shared = shared.value > global.value;
  const Count requests =
      in_shared ? &Counters::shared_load_requests : &Counters::global_load_requests;
  return parts::too_many_words(
      {.title = "one thread reads a whole row",
       .where = run.worst_line(requests),
       .bytes = (in_shared ? shared : global).value,
       .memory = in_shared ? "shared" : "global",
       .advice = "Give each row to a warp or a block. Let each thread take some of its columns, "
                 "and combine their results with a reduction."},
      allowed);
}

/// Lanes that each take four neighbouring floats, one at a time, move 4 bytes for each that they
/// use. Lanes that each take a row move 8.
inline std::vector<Budget> threads_share_each_row() {
  return {no_thread_reads_a_whole_row, own_kernels(), spread_over_threads(256, /*even_shares=*/32),
          coalesced_loads(5), loaded_bytes_per_element_at_most(48)};
}

}  // namespace neural
