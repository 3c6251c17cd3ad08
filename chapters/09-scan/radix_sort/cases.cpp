#include <algorithm>
#include <climits>
#include <string>

#include "scan_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

/// The case `257-8bits`, or `257-8bits-descending`. Its flavour is the number of bits and the
/// order.
Shape keys(int n, int bits, const std::string& order = "") {
  const std::string width = std::to_string(bits);
  Shape shape = length(n).with(width + "bits" + (order.empty() ? "" : '-' + order));
  shape.label = "n = " + std::to_string(n) + ", bits = " + width;
  if (!order.empty()) shape.label += ", " + order;
  return shape;
}

Shapes sorts() {
  return {keys(1, 1),
          keys(2, 32, "descending"),
          keys(7, 1),
          keys(8, 2),
          keys(9, 3),
          keys(31, 32),
          keys(32, 4),
          keys(33, 31),
          keys(255, 9),
          keys(256, 8, "equal"),
          keys(257, 32),
          keys(300, 32, "ascending"),
          keys(1024, 6),
          keys(1025, 17),
          keys(4099, 32),
          keys(70'001, 5).measured(),
          keys(large_length().count(), 1).large(),
          keys(300'007, 32).gpu_only()};
}

std::vector<unsigned> keys_for(Case& test) {
  const int n = test.shape.count();
  // A few keys with a few bits are kept small, so that they can be sorted by eye.
  const std::vector<int> drawn =
      n > 2 && n < 10 ? test.random.ints(n, 0, 99) : test.random.ints(n, INT_MIN, INT_MAX);
  std::vector<unsigned> in(drawn.begin(), drawn.end());
  const std::string& flavor = test.shape.flavor;
  if (flavor.ends_with("equal")) in.assign(n, in[0]);
  if (flavor.ends_with("ascending")) std::sort(in.begin(), in.end());
  if (flavor.ends_with("descending")) std::sort(in.rbegin(), in.rend());
  return in;
}

std::vector<unsigned> sorted_by_low_bits(std::vector<unsigned> in, int bits) {
  const unsigned mask = UINT_MAX >> (32 - bits);
  std::stable_sort(in.data(), in.data() + in.size(),
                   [=](unsigned a, unsigned b) { return (a & mask) < (b & mask); });
  return in;
}

}  // namespace

TEST_CASE("radix_sort") {
  for_each_case(sorts(), [](Case& test) {
    const int bits = std::stoi(test.shape.flavor);
    const std::vector<unsigned> in = keys_for(test);
    test.call<decltype(radix_sort)>(input("in", in), output("out", sorted_by_low_bits(in, bits)),
                                    test.shape.count(), bits);
    test.require(scans::parallel_across_blocks(2048, 2048));
    test.require(scans::few_passes(80 * bits));
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(radix_sort)>(vast_input<unsigned>("in", n), vast_output<unsigned>("out", n),
                                    n, 32);
  });
}
