#include "harness/api/budget_parts.hpp"
#include "matrix_cases.hpp"
#include "task.hpp"

using namespace harness;

/// One thread may take an odd element as its third, but that must not be the rule.
static std::optional<sim::Finding> pairs_on_average(const Measurement& run) {
  constexpr double most = 2.5;
  const double threads = parts::storing_threads(run);
  if (run.output_cells <= most * threads) return std::nullopt;
  return missed_budget("too many elements per thread", run.main_kernel(),
                       figure(run.output_cells / threads) + " elements per thread",
                       "at most " + figure(most), "Launch a thread for every two elements.");
}

TEST_CASE("matrix_add_pairs") {
  // A pair may lie a whole block apart, so the budget is judged only on rows that are as long as
  // two of the widest blocks. In shorter ones an honest thread may have no second element.
  Shapes shapes = chapter_shapes();
  for (Shape& shape : shapes) shape.is_measured = false;
  shapes =
      shapes + Shapes{matrix(1, 3, "a pair and a half"), matrix(3, 66, "one pair past a warp"),
                      matrix(63, 2047, "odd both ways").measured(), matrix(64, 2048).measured()};

  for_each_case(shapes, [](Case& test) {
    call_matrix_sum<decltype(matrix_add_pairs)>(test);
    test.require({own_kernels(), outputs_per_thread(1.5, 3), pairs_on_average});
  });
  largest_matrix_sum<decltype(matrix_add_pairs)>();
}
