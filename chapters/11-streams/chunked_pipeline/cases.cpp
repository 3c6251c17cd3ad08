#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

std::vector<float> eased(std::vector<float> samples) {
  for (float& sample : samples) sample = sample * sample * (3 - 2 * sample);
  return samples;
}

}  // namespace

TEST_CASE("chunked_pipeline") {
  const Shapes shapes =
      vector_lengths() + Shapes{length(3), length(9, "leaves some chunks empty"), large_length()};
  for_each_case(shapes, [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> samples = test.random.floats(n, 0, 1);
    // Three roundings of 6e-8 each, in whichever order the factors are taken, on both sides.
    test.call<decltype(chunked_pipeline)>(
        in_place("samples", samples, eased(samples)).on_host().within({.relative = 1e-6}), n);
    test.require(parallel_work());
    // Two chunks that pass through a stream for each stage give 50%. Work that takes turns gives 0.
    test.require(copies_overlap_kernels(0.3));
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(chunked_pipeline)>(vast_in_place<float>("samples", n).on_host(), n);
  });
}
