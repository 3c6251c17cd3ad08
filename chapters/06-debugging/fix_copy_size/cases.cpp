#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

std::vector<int> correct(std::vector<int> readings, const std::vector<int>& offsets) {
  for (std::size_t index = 0; index < readings.size(); ++index) {
    readings[index] -= offsets[index % offsets.size()];
  }
  return readings;
}

}  // namespace

TEST_CASE("fix_copy_size") {
  for_each_case(matrix_shapes() + large_matrices(), [](Case& test) {
    constexpr int limit = 1'000'000;
    const int cols = test.shape.cols;
    const std::vector<int> readings = test.random.ints(test.shape.count(), -limit, limit);
    const std::vector<int> offsets = test.random.ints(cols, -limit, limit);
    // An answer may keep the offsets elsewhere than in global memory.
    test.call<decltype(fix_copy_size)>(
        input("readings", readings).as_matrix(cols).on_host(),
        input("offsets", offsets).on_host().describing_layout(),
        output("corrected", correct(readings, offsets)).as_matrix(cols).on_host(), test.shape.rows,
        cols);
    test.require(parallel_work());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(fix_copy_size)>(
        vast_input<int>("readings", cells).on_host(),
        input("offsets", std::vector<int>(test.shape.cols)).on_host(),
        vast_output<int>("corrected", cells).on_host(), test.shape.rows, test.shape.cols);
  });
}
