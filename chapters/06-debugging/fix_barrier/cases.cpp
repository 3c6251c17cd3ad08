#include <algorithm>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

int total_ascent(const std::vector<int>& heights) {
  int ascent = 0;
  for (std::size_t index = 1; index < heights.size(); ++index) {
    ascent += std::max(heights[index] - heights[index - 1], 0);
  }
  return ascent;
}

}  // namespace

TEST_CASE("fix_barrier") {
  for_each_case(vector_lengths() + length(1 << 22, "the largest allowed").large(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<int> heights = test.random.ints(n, 0, 500);
    test.call<decltype(fix_barrier)>(input("heights", heights),
                                     scalar_output("ascent", total_ascent(heights)), n);
    // A last pass in which one thread adds the blocks' sums is allowed, as in chapter 5.
    test.require({own_kernels(), spread_over_threads(256, /*even_shares=*/32)});
  });
}
