#include <cmath>
#include <numeric>

#include "irregular_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

/// The case `257-8best`, or `257-8best-ties`. Its flavour is k and the kind of data.
Shape best(int n, int k, const std::string& kind = "", const std::string& note = "") {
  const std::string flavor = std::to_string(k) + "best" + (kind.empty() ? "" : '-' + kind);
  return sized("n", n, flavor, "k = " + std::to_string(k) + (note.empty() ? "" : ", " + note));
}

Shapes selections() {
  return {best(1, 1),
          best(3, 3),
          best(5, 2, "negative", "all negative"),
          best(7, 3, "equal", "all equal"),
          best(9, 4),
          best(31, 20, "zeros", "with 0 and -0"),
          best(33, 33, "infinite", "with both infinities"),
          best(256, 256),
          best(257, 1, "rising", "rising"),
          best(1025, 255, "negative", "all negative"),
          best(1025, 100, "close", "which differ only in their last bits"),
          best(2051, 256, "rising", "rising"),
          best(4099, 256, "equal", "all equal"),
          best(4099, 77, "ties", "with few different values"),
          best(9001, 33, "spaced", "with the largest 256 apart"),
          best(70'001, 200).measured(),
          best(600'011, 40, "late", "with equal winners near the end").large(),
          best(large_length().count(), 256, "late", "with equal winners near the end").gpu_only(),
          best(4'000'037, 256).gpu_only()};
}

float value_at(Case& test, const std::string& kind, int index) {
  const int n = test.shape.count();
  const float usual = n < 10 ? test.random.integer(-99, 99) : test.random.real(-1000, 1000);
  if (kind == "negative") return -1 - std::abs(usual);
  if (kind == "equal") return -2.5F;
  if (kind == "ties") return test.random.integer(-20, 20);
  if (kind == "zeros") return index % 5 == 4 ? usual : std::copysign(0.0F, usual);
  if (kind == "infinite") return index % 2 == 0 ? usual : std::copysign(INFINITY, usual);
  if (kind == "rising") return index - n / 2.0F;
  if (kind == "close") return 1 + test.random.integer(0, 700) * 0x1p-23F;
  if (kind == "spaced" && index % 256 == 5) return 5000 + usual;
  if (kind == "late" && index >= n - 1000 && index % 3 == 0) return 5000;
  return usual;
}

std::vector<int> places_of_largest(const std::vector<float>& values, int k) {
  std::vector<int> places(values.size());
  std::iota(places.begin(), places.end(), 0);
  std::partial_sort(places.begin(), places.begin() + k, places.end(), [&](int a, int b) {
    return values[a] > values[b] || (values[a] == values[b] && a < b);
  });
  places.resize(k);
  return places;
}

/// Nine passes over the floats take 36 bytes for each value, and over stored keys 76. A pass for
/// each winner takes 800, and one for each bit of a float 128.
std::vector<Budget> few_passes() {
  return {own_kernels(),
          at_most(96, {.title = "too many passes over the data",
                       .unit = "bytes loaded per value",
                       .advice = "Neither sort all the values, nor make a pass for each winner or "
                                 "bit. One histogram settles 8 bits of the k-th largest key.",
                       .count = &Counters::global_load_bytes}),
          spread_over_threads(2048, parts::any_share),
          even_shares(4096, "Let many blocks look at the values, until only a few are left."),
          global_atomics_per_element_at_most(0.75)};
}

}  // namespace

TEST_CASE("top_k") {
  for_each_case(selections(), [](Case& test) {
    const std::string& flavor = test.shape.flavor;
    const std::string kind = flavor.substr(flavor.find('-') + 1);
    const int n = test.shape.count();
    const int k = std::min(std::stoi(flavor), n);
    std::vector<float> values(n);
    for (int index = 0; index < n; ++index) values[index] = value_at(test, kind, index);
    test.call<decltype(top_k)>(input("values", values),
                               output("indices", places_of_largest(values, k)), n, k);
    test.require(few_passes());
  });
  largest_case(length(longest_vector), [](Case& test) {
    constexpr int k = 256;
    test.call<decltype(top_k)>(vast_input<float>("values", longest_vector, 1),
                               vast_output<int>("indices", k), longest_vector, k);
  });
}
