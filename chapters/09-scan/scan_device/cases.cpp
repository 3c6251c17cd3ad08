#include <algorithm>
#include <climits>
#include <numeric>

#include "harness/api/work_order.hpp"
#include "scan_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  // Tiles of `t` values need a third level past `t` squared.
  return short_lengths() + Shapes{length(3),
                                  length(513, "one past two blocks of 256"),
                                  length(2049, "one past two blocks of 1,024"),
                                  length(65'537, "one past 256 blocks of 256"),
                                  length(1'050'001, "past 1,024 blocks of 1,024").measured(),
                                  large_length()};
}

std::optional<sim::Finding> totals_stay_on_the_device(const Measurement& run) {
  if (!run.host_takes_part) return std::nullopt;
  return missed_budget("the host does part of the scan", first_look_of_host(run.steps),
                       "the sums depend on values that the host reads", "they do not",
                       "The tiles' totals are just a shorter vector. Leave them on the device, "
                       "and scan them with the same kernels.");
}

}  // namespace

TEST_CASE("scan_device") {
  for_each_case(lengths(), [](Case& test) {
    const int n = test.shape.count();
    // Short vectors have sums that can be checked by eye. Long ones have sums too large for a
    // float.
    const int largest = n <= 3 ? 20 : INT_MAX / n;
    const std::vector<int> in = test.random.ints(n, -largest / 2, largest);
    std::vector<int> sums(n);
    std::partial_sum(in.data(), in.data() + n, sums.data());
    test.call<decltype(scan_device)>(input("in", in), output("out", sums), n);
    test.require(scans::parallel_across_blocks(8192, 768));
    test.require(scans::parallel_within_blocks());
    test.require(scans::few_passes(64));
    test.require(totals_stay_on_the_device);
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(scan_device)>(vast_input<int>("in", n), vast_output<int>("out", n), n);
  });
}
