#include <algorithm>
#include <optional>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  return {length(1, "a single price"),
          length(2).with("falling"),
          length(8),
          length(9).with("negative"),
          length(33, "one past a warp"),
          length(257, "one past a block of 256").with("negative"),
          length(1025, "one past the largest block"),
          length(9001, "a first price that stays the highest").with("falling"),
          length(100'003).measured(),
          large_length()};
}

/// A noisy trend, so that records are set all along the way.
std::vector<int> prices_for(Case& test) {
  const int n = test.shape.count();
  const int range = n < 10 ? 100 : 400'000'000;
  const int start = test.shape.flavor == "negative" ? -2 * range : 0;
  const double slope = (test.shape.flavor == "falling" ? -1.0 : 1.0) * range / n;
  std::vector<int> prices = test.random.ints(n, 0, range / 2);
  for (int index = 0; index < n; ++index) prices[index] += start + static_cast<int>(slope * index);
  if (test.shape.flavor == "falling") prices[0] = range;
  return prices;
}

std::vector<int> drops_of(std::vector<int> prices) {
  int highest = prices[0];
  for (int& price : prices) {
    highest = std::max(highest, price);
    price = highest - price;
  }
  return prices;
}

std::optional<sim::Finding> only_library_kernels(const Measurement& run) {
  for (const sim::Launch& launch : run.launches) {
    if (launch.library) continue;
    return missed_budget("a kernel of your own does the work", launch.where,
                         "`" + launch.kernel + "` is launched", "only the library's kernels",
                         "Find the algorithm that has this kernel's shape, such as a scan or a "
                         "transform, and give it your operation as a functor.");
  }
  return std::nullopt;
}

Budget linear_work() {
  return at_most(64, {.title = "too many global loads",
                      .unit = "bytes loaded per price",
                      .advice = "Do not search the earlier prices for each element. One scan finds "
                                "the highest so far for all of them.",
                      .count = &sim::Counters::global_load_bytes});
}

}  // namespace

TEST_CASE("thrust_drops") {
  for_each_case(lengths(), [](Case& test) {
    const std::vector<int> prices = prices_for(test);
    test.call<decltype(thrust_drops)>(input("prices", prices), output("drops", drops_of(prices)),
                                      test.shape.count());
    test.require({only_library_kernels, linear_work(), spread_over_threads(256)});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(thrust_drops)>(vast_input<int>("prices", n), vast_output<int>("drops", n),
                                      n);
  });
}
