#include "harness/cases.hpp"
#include "histogram_cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

/// A grid of 2,048 blocks takes 0.26 global atomics for each byte. Blocks of 512 threads with one
/// byte each take 0.43 if they skip their empty bins, and blocks of 256 take 0.63.
std::vector<Budget> counted_in_each_block() {
  return {at_most(0.33, {.title = "too many global atomics",
                         .unit = "global atomics for each byte",
                         .advice = "Count in shared memory, and add each block's bins to the "
                                   "result once. That saves atomics only if a block counts far "
                                   "more bytes than it has bins: launch fewer blocks, and loop.",
                         .count = &sim::Counters::global_atomics}),
          at_least(0.25, {.title = "the bins are not in shared memory",
                          .unit = "shared atomics and stores for each byte",
                          .advice = "Give each block a __shared__ array of bins to count in.",
                          .count = [](const sim::Counters& c) {
                            return c.shared_atomics + c.shared_store_lanes;
                          }})};
}

}  // namespace

TEST_CASE("histogram_shared") {
  for_each_case(histograms::lengths() + Shapes{length(2'000'003).measured()}, [](Case& test) {
    histograms::describe<decltype(histogram_shared)>(test);
    test.require(counted_in_each_block());
  });
  histograms::largest<decltype(histogram_shared)>(longest_vector);
}
