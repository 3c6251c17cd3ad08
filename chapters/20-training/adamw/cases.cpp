#include <map>

#include "task.hpp"
#include "training_cases.hpp"

using namespace training;

namespace {

Shapes shapes() {
  return {length(1, "a single parameter"),
          length(2),
          length(3, "step 1, with means and squares of zero").with("first"),
          length(5, "step 1,000,000").with("late"),
          length(6, "step 1, with gradients of zero").with("still"),
          length(7, "gradients as small as epsilon").with("tiny"),
          length(9, "gradients of up to 10,000").with("huge"),
          length(33, "one past a warp"),
          length(255, "one short of a block of 256"),
          length(256, "one block of 256"),
          length(257, "one past a block of 256"),
          length(1025, "one past the largest block"),
          length(20'003).measured(),
          length(1'100'009).large(),
          length(4'000'037).gpu_only()};
}

int step_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  if (flavor == "first" || flavor == "still") return 1;
  return flavor == "late" ? 1'000'000 : test.random.integer(2, 12);
}

float gradient_size(const std::string& flavor) {
  if (flavor == "still") return 0;
  if (flavor == "tiny") return 1e-8F;
  return flavor == "huge" ? 10'000 : 0.1F;
}

/// Loads cannot tell two kernels from one that names an element again, which the cache makes cheap.
/// A second kernel for a few last elements is fine.
std::optional<sim::Finding> one_kernel_stores_all(const Measurement& run) {
  constexpr double least_percent = 90;
  std::map<std::string, double> stored;
  double most = 0;
  for (const sim::Launch& launch : run.launches) {
    most = std::max(most, stored[launch.kernel] += launch.totals.global_store_bytes);
  }
  const double total = run.total(&sim::Counters::global_store_bytes);
  if (100 * most >= least_percent * total) return std::nullopt;
  return missed_budget(
      "several passes over the parameters", run.main_kernel(),
      "no kernel makes more than " + figure(100 * most / total) + "% of the stores",
      "at least " + figure(least_percent) + "%",
      "Do all four steps in one kernel, so that each array is fetched once.");
}

}  // namespace

TEST_CASE("adamw") {
  for_each_case(shapes(), [](Case& test) {
    const int n = test.shape.count();
    const float size = gradient_size(test.shape.flavor);
    const int step = step_for(test);
    const Optimizer optimizer(test.random, test.random.floats(n, -1, 1), size, step);
    const std::vector<float> gradients = test.random.floats(n, -size, size);
    test.call<decltype(adamw)>(optimizer.updated_by(gradients), input("gradients", gradients), n,
                               optimizer.settings, step);
    // One pass stores 12 bytes, and anything that is stored on the way makes 16.
    test.require(parallel_work());
    test.require({stored_bytes_at_most(14, "Keep what lies between the steps in registers."),
                  one_kernel_stores_all, coalesced_loads(5)});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(adamw)>(vast_parameters(n), vast_input<float>("gradients", n, 1), n,
                               usual_settings, 1);
  });
}
