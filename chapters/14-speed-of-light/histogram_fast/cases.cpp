#include <climits>

#include "harness/api/histograms.hpp"
#include "speed_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  return {length(1, "a single byte"),
          length(3, "less than a word"),
          length(15, "one short of 16"),
          length(16),
          length(17, "one past 16"),
          length(255),
          length(1031).with("skewed"),
          length(4096).with("same"),
          length(4099, "a prime"),
          length(32'767).with("skewed"),
          length(32'785),
          length(70'001, "past what 16 bits can count").with("same"),
          length(2'097'165).measured(),
          length(20'000'003).large(),
          length(20'000'003).with("skewed").gpu_only(),
          length(20'000'003).with("same").large()};
}

/// Nine skewed bytes in ten have one value. It is above 127, where a signed char goes wrong.
std::vector<unsigned char> bytes_for(Case& test) {
  const auto common = static_cast<unsigned char>(test.random.integer(128, histograms::bins - 1));
  const int n = test.shape.count();
  if (test.shape.flavor == "same") return std::vector<unsigned char>(n, common);
  std::vector<unsigned char> bytes = test.random.bytes(n);
  if (test.shape.flavor != "skewed") return bytes;
  for (unsigned char& byte : bytes) {
    if (test.random.integer(0, 9) != 0) byte = common;
  }
  return bytes;
}

/// One copy of the bins gives 3.15, 16 copies give 2, and a copy for each lane gives 1.
Budget few_atomic_conflicts() {
  return at_most(2.5, {.title = "bank conflicts among shared atomics",
                       .unit = "passes over the banks for each atomic instruction of a warp",
                       .advice = "Random bytes pick random banks. Give each lane a copy of the "
                                 "bins that lies wholly in a bank of its own.",
                       .count = &sim::Counters::shared_atomic_wavefronts,
                       .per = &sim::Counters::shared_atomic_requests});
}

}  // namespace

TEST_CASE("histogram_fast") {
  for_each_case(lengths(), [](Case& test) {
    histograms::call<decltype(histogram_fast)>(test, bytes_for(test));
    test.require(speed::work_for_many_blocks());
    // A fixed grid of 2,048 blocks, each of which adds all its bins, just meets the atomics' limit.
    test.require({speed::wide_loads(), coalesced_loads(1.5),
                  global_atomics_per_element_at_most(0.25), few_atomic_conflicts()});
  });
  histograms::largest<decltype(histogram_fast)>(INT_MAX);
}
