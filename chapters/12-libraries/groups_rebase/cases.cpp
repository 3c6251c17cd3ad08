#include <algorithm>
#include <optional>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

// Few lengths, since an answer may fill the whole device for each.
Shapes lengths() {
  return {length(1, "a single element"),
          length(5).with("negative"),
          length(33, "one past a warp").with("last"),
          length(256, "one block of 256").with("first"),
          length(257, "one past a block of 256").with("last"),
          length(1025, "one past the largest block").with("negative"),
          length(41'003, "more than the threads that can run at once").with("last"),
          length(700'001).measured(),
          large_length().with("last")};
}

/// Positive as a rule, so that a minimum which starts at 0 is wrong. The flavour may say where the
/// least value lies.
std::vector<int> values_for(Case& test) {
  const int n = test.shape.count();
  const int largest = n < 10 ? 99 : 1'000'000'000;
  const std::string& flavor = test.shape.flavor;
  std::vector<int> values =
      test.random.ints(n, flavor == "negative" ? -largest : largest / 10, largest);
  if (flavor == "negative") values[n / 2] = -largest;
  if (flavor == "first") values.front() = largest / 20;
  if (flavor == "last") values.back() = largest / 20;
  return values;
}

std::optional<sim::Finding> one_launch(const Measurement& run) {
  std::vector<sim::SourceLine> passes;
  for (const sim::Launch& launch : run.launches) {
    // Any launch that reads much of the input is a pass, and one that sets a flag is not.
    if (launch.totals.global_load_bytes >= run.input_bytes / 100) passes.push_back(launch.where);
  }
  if (passes.size() <= 1) return std::nullopt;
  return missed_budget("more than one launch", passes.back(),
                       figure(passes.size()) + " launches work on the data", "one",
                       "Do both steps in one kernel, with grid.sync() between them, and start it "
                       "with cudaLaunchCooperativeKernel.");
}

}  // namespace

TEST_CASE("groups_rebase") {
  for_each_case(lengths(), [](Case& test) {
    const std::vector<int> in = values_for(test);
    const int lowest = *std::min_element(in.begin(), in.end());
    std::vector<int> rebased = in;
    for (int& value : rebased) value -= lowest;
    test.call<decltype(groups_rebase)>(input("in", in), output("out", rebased),
                                       scalar_output("lowest", lowest), test.shape.count());
    // An atomic for every 32 values gives a little over 1/32, since grid barriers make some too.
    // One for each thread of a full grid gives 1/17.
    test.require({own_kernels(), one_launch, spread_over_threads(4096),
                  loaded_bytes_per_element_at_most(16),
                  global_atomics_per_element_at_most(1.0 / 24)});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(groups_rebase)>(vast_input<int>("in", n), vast_output<int>("out", n),
                                       scalar_output("lowest", 0), n);
  });
}
