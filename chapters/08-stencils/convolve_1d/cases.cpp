#include <cfloat>
#include <cmath>
#include <string>

#include "harness/api/expected.hpp"
#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

/// The flavour holds the radius.
Shape filtering(int n, int radius, const std::string& note = "") {
  Shape shape = length(n, "radius " + std::to_string(radius) + (note.empty() ? "" : ", " + note));
  shape.flavor = std::to_string(radius);
  shape.name += "-radius-" + shape.flavor;
  return shape;
}

Shapes signals() {
  return {filtering(1, 0, "a single sample"),
          filtering(1, 1),
          filtering(2, 1),
          filtering(5, 2),
          filtering(7, 32, "a filter longer than the signal"),
          filtering(33, 0),
          filtering(100, 32, "the longest filter"),
          filtering(255, 3, "one short of a block of 256"),
          filtering(256, 16, "one block of 256"),
          filtering(257, 1, "one past a block of 256"),
          filtering(1025, 32, "one past the largest block"),
          filtering(4099, 17),
          filtering(70'001, 4).measured(),
          filtering(300'007, 32).large(),
          filtering(large_length().count(), 1).large()};
}

Expected convolve(const std::vector<float>& samples, const std::vector<float>& filter) {
  const int n = samples.size();
  const int taps = filter.size();
  Expected filtered;
  for (int index = 0; index < n; ++index) {
    double sum = 0;
    double magnitude = 0;
    for (int tap = 0; tap < taps; ++tap) {
      const int neighbour = index + tap - taps / 2;
      if (neighbour < 0 || neighbour >= n) continue;
      const double term = static_cast<double>(filter[tap]) * samples[neighbour];
      sum += term;
      magnitude += std::abs(term);
    }
    // In any order, a term is rounded at most once for each tap, by half an epsilon.
    filtered.add(sum, (taps + 1) * FLT_EPSILON * magnitude);
  }
  return filtered;
}

/// Near 0 for a line that loads a float for each lane, and high where all lanes load one weight.
double broadcasts(const sim::Counters& c) {
  return c.global_load_requests - c.global_load_bytes / (32.0 * sizeof(float));
}

/// Weights may also be passed by value, and those loads are not counted. So the test is that
/// kernels read no buffer of the answer's own in global memory that is as small as a filter.
std::optional<sim::Finding> weights_in_constant_memory(const Measurement& run) {
  constexpr std::uint64_t a_few_scalars = 12;
  constexpr std::uint64_t longest_filter = 1024;
  for (const sim::BufferUse& use : run.buffers) {
    if (!use.name.empty() || use.is_constant || use.kernel_read_bytes <= a_few_scalars ||
        use.kernel_read_bytes > longest_filter)
      continue;
    return missed_budget(
        "the weights are not in constant memory", run.worst_line(broadcasts),
        "kernels read " + figure(use.kernel_read_bytes) + " bytes of weights from global memory",
        "none",
        "Declare a __constant__ array outside any function, and fill it with cudaMemcpyToSymbol.");
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("convolve_1d") {
  for_each_case(signals(), [](Case& test) {
    const int n = test.shape.count();
    const int radius = std::stoi(test.shape.flavor);
    const std::vector<float> samples = test.random.floats(n, -100, 100);
    const std::vector<float> filter = test.random.floats(2 * radius + 1, -1, 1);
    test.call<decltype(convolve_1d)>(input("samples", samples),
                                     input("filter", filter).on_host().describing_layout(),
                                     convolve(samples, filter).as_output("filtered"), n, radius);
    // A thread loads each sample once for each tap, so an even share is that much larger.
    test.require(
        {own_kernels(), spread_over_threads(256, /*even_shares=*/32), weights_in_constant_memory});
  });
  largest_case(filtering(longest_vector, 32), [](Case& test) {
    const int n = test.shape.count();
    const int radius = std::stoi(test.shape.flavor);
    test.call<decltype(convolve_1d)>(
        vast_input<float>("samples", n),
        input("filter", test.random.floats(2 * radius + 1, -1, 1)).on_host(),
        vast_output<float>("filtered", n), n, radius);
  });
}
