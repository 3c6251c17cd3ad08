#include <algorithm>
#include <cfloat>
#include <cmath>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  Shapes shapes = {length(1, "a single value").with("negative"),
                   length(3).with("negative"),
                   length(257).with("negative"),
                   length(4099).with("negative"),
                   length(33, "the lowest float throughout").with("lowest"),
                   length(1025, "the largest comes first").with("first"),
                   length(1025, "the largest comes last").with("last"),
                   length(1031, "values one rounding step apart").with("close"),
                   length(8, "the largest occurs several times").with("ties"),
                   length(300, "the largest occurs several times").with("ties"),
                   length(4099, "the largest occurs several times").with("ties"),
                   length(140'009, "the largest occurs several times").with("ties"),
                   length(270'336, "past 1,024 blocks of 256").with("rising").measured(),
                   length(262'144, "whole passes of a fixed grid").with("sawtooth").measured(),
                   large_length().with("ties"),
                   length(17'000'002, "an index that a float cannot hold").with("last").large()};
  // Two full blocks of each common size contend for the result, and either may deserve it.
  for (const int n : {128, 256, 512, 1024, 2048}) {
    shapes.push_back(length(n, "the best of each half comes close").with("lower-half"));
    shapes.push_back(length(n, "the best of each half comes close").with("upper-half"));
  }
  return short_lengths() + shapes;
}

/// All but the first two indices have one chance in eight to tie for the lead. Index 2 and index
/// n / 2 always do, since a tree brings the later of those to slot 0 first.
void plant_ties(std::vector<float>& values, Random& random) {
  const float largest = random.real(2000, 3000);
  for (std::size_t index = 2; index < values.size(); ++index) {
    if (index == 2 || index == values.size() / 2 || random.integer(0, 7) == 0) {
      values[index] = largest;
    }
  }
}

std::vector<float> values_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  const int n = test.shape.count();
  Random& random = test.random;
  if (flavor == "negative") return random.floats(n, -1000, -1);
  if (flavor == "lowest") return std::vector<float>(n, -FLT_MAX);

  std::vector<float> values = random.floats(n);  // All are below 2,000.
  if (flavor == "first") values.front() = FLT_MAX;
  if (flavor == "last") values.back() = FLT_MAX;
  if (flavor == "ties") plant_ties(values, random);
  if (flavor == "close") {
    std::fill(values.begin(), values.end(), values[0]);
    values[random.integer(1, n - 1)] = std::nextafter(values[0], FLT_MAX);
  }
  if (flavor.ends_with("-half")) {
    values[random.integer(1, n / 2 - 1)] = flavor == "lower-half" ? 3001 : 3000;
    values[random.integer(n / 2, n - 1)] = flavor == "upper-half" ? 3001 : 3000;
  }
  if (flavor == "rising") {
    const int summit = n - random.integer(1, 1000);
    for (int index = 0; index <= summit; ++index) values[index] = index + random.real(1, 3);
  }
  // Rising as well, for threads that run in the opposite order.
  if (flavor == "sawtooth") {
    constexpr int tooth = 1024;
    for (int index = 0; index < n; ++index) {
      values[index] = (index ^ (tooth - 1)) + random.real(1, 3);
    }
  }
  return values;
}

/// A candidate from each warp takes 0.03 to 0.1 atomics for each value, and one from each thread
/// takes 1 or more.
Budget few_atomics() {
  return at_most(0.25, {.title = "too many global atomics",
                        .unit = "global atomics for each value",
                        .advice = "Atomics on one address take turns, and each failed atomicCAS "
                                  "is tried again. Find the best of a warp or a block first, and "
                                  "let one thread enter it.",
                        .count = &sim::Counters::global_atomics});
}

}  // namespace

TEST_CASE("argmax") {
  for_each_case(lengths(), [](Case& test) {
    const std::vector<float> values = values_for(test);
    // Of equal elements, max_element finds the first.
    const int position = std::max_element(values.begin(), values.end()) - values.begin();
    test.call<decltype(argmax)>(input("values", values), scalar_output("position", position),
                                test.shape.count());
    // One thread may make a last pass over a value and an index from each warp.
    test.require({own_kernels(), spread_over_threads(256, /*even_shares=*/32), few_atomics()});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(argmax)>(vast_input<float>("values", n), scalar_output("position", 0), n);
  });
}
