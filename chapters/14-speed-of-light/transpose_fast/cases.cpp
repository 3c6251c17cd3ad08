#include "harness/cases.hpp"
#include "harness/api/budget_parts.hpp"
#include "harness/api/transposes.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes shapes() {
  // From 59 rows on, a tile of 64 that slides up no longer reaches the last row.
  Shapes shapes = crossed({1, 7, 33, 64, 65});
  for (int rows = 56; rows < 64; ++rows) shapes.push_back(matrix(rows, 9));
  return shapes + large_matrices() +
         Shapes{matrix(2, 3),
                matrix(3, 2),
                matrix(31, 17),
                matrix(127, 35),
                matrix(132, 130),
                matrix(1, 1031, "a single row"),
                matrix(1031, 1, "a single column"),
                matrix(67, 131, "primes"),
                matrix(2, 32'768, "the widest allowed"),
                matrix(32'768, 2, "the tallest allowed"),
                matrix(512, 384, "whole tiles").measured(),
                matrix(515, 389, "rows that start inside a sector").measured()};
}

/// On odd sides, a warp that stores 32 floats wherever its tile begins gives 1.22. With whole
/// sectors only the ends of the rows are left, which give 1.01.
Budget whole_sectors() {
  return at_most(1.1,
                 {.title = "stores fill only parts of sectors",
                  .unit = "bytes moved for each byte stored",
                  .advice = "Let a warp store neighbouring floats, starting at an index of `out` "
                            "that is a multiple of 8, wherever the row itself starts.",
                  .count = parts::stored_sector_bytes,
                  .per = &sim::Counters::global_store_bytes});
}

}  // namespace

TEST_CASE("transpose_fast") {
  for_each_case(shapes(), [](Case& test) {
    transposes::describe<decltype(transpose_fast)>(test);
    test.require({coalesced_loads(1.5), whole_sectors(), bank_conflicts_at_most(1.25)});
  });
  transposes::largest<decltype(transpose_fast)>();
}
