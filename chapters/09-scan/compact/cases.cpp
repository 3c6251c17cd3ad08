#include <algorithm>
#include <climits>

#include "scan_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  return {length(1).with("all"),
          length(1).with("none"),
          length(2).with("last"),
          length(3).with("all"),
          length(8),
          length(31, "one short of a warp"),
          length(32, "one warp").with("all"),
          length(33, "one past a warp"),
          length(255, "one short of a block of 256"),
          length(256, "one block of 256").with("all"),
          length(257, "one past a block of 256"),
          length(257).with("none"),
          length(1024, "the largest block"),
          length(1025, "one past the largest block").with("last"),
          length(4099).with("all"),
          length(4099).with("few"),
          length(263'003, "past 512 blocks of 512").measured(),

          large_length()};
}

/// The flavour says which values are kept. Without one, about half are.
bool is_kept(Case& test, int index) {
  const std::string& flavor = test.shape.flavor;
  if (flavor.empty()) return test.random.integer(0, 1) == 0;
  if (flavor == "few") return test.random.integer(0, 399) == 0;
  if (flavor == "last") return index == test.shape.count() - 1;
  return flavor == "all";
}

std::vector<int> values_for(Case& test) {
  const int n = test.shape.count();
  const int largest = n <= 8 ? 99 : INT_MAX;
  std::vector<int> values(n);
  for (int index = 0; index < n; ++index) {
    const int size = test.random.integer(1, largest);
    const int dropped = index % 3 == 0 ? 0 : -size;
    values[index] = is_kept(test, index) ? size : dropped;
  }
  return values;
}

}  // namespace

TEST_CASE("compact") {
  for_each_case(lengths(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<int> in = values_for(test);
    std::vector<int> kept(n);
    const int count = static_cast<int>(
        std::copy_if(in.begin(), in.end(), kept.begin(), [](int value) { return value > 0; }) -
        kept.begin());

    // Any int will do past the kept values.
    std::vector<double> tolerances(n, 0x1p32);
    std::fill_n(tolerances.begin(), count, 0);
    test.call<decltype(compact)>(input("in", in), output("out", kept).within_each(tolerances),
                                 scalar_output("count", count), n);
    test.require(scans::parallel_across_blocks(2048, 2048));
    test.require(scans::few_passes(80));
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(compact)>(vast_input<int>("in", n, 1), vast_output<int>("out", n),
                                 scalar_output("count", n), n);
  });
}
