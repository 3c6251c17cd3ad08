#include <cfloat>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int most_pixels = 1 << 22;

/// Frames by pixels.
Shapes bursts() {
  return {matrix(1, 1, "one frame of one pixel"),
          matrix(2, 1, "two frames of one pixel"),
          matrix(1, 3, "one frame"),
          matrix(3, 4),
          matrix(2, 255, "one short of a block of 256"),
          matrix(2, 256, "one block of 256"),
          matrix(2, 257, "one past a block of 256"),
          matrix(64, 33, "the most frames allowed"),
          matrix(5, 1031),
          matrix(3, 70'001).measured(),
          matrix(5, most_pixels, "the most pixels allowed").large(),
          matrix(64, 262'147, "the most frames allowed").large()};
}

std::vector<float> blend(const std::vector<float>& burst, const std::vector<float>& weights) {
  std::vector<float> blended(burst.size() / weights.size());
  for (std::size_t pixel = 0; pixel < blended.size(); ++pixel) {
    double light = 0;
    double total_weight = 0;
    for (std::size_t frame = 0; frame < weights.size(); ++frame) {
      light += static_cast<double>(weights[frame]) * burst[frame * blended.size() + pixel];
      total_weight += weights[frame];
    }
    blended[pixel] = static_cast<float>(light / total_weight);
  }
  return blended;
}

}  // namespace

TEST_CASE("fix_accumulator") {
  for_each_case(bursts(), [](Case& test) {
    const int frames = test.shape.rows;
    const int pixels = test.shape.cols;
    const std::vector<float> burst = test.random.floats(test.shape.count(), 1, 255);
    const std::vector<float> weights = test.random.floats(frames, 0.5, 2);
    // All terms are positive, so each sum is off by at most half an epsilon for each frame. A
    // running mean rounds twice as often, and the rest is room for a fast division.
    const double tolerance = (2.0 * frames + 4) * FLT_EPSILON;
    test.call<decltype(fix_accumulator)>(
        input("burst", burst).as_matrix(pixels), input("weights", weights),
        output("blended", blend(burst, weights)).within({.relative = tolerance}), frames, pixels);
    test.require(parallel_work());
  });
  largest_case(matrix(64, most_pixels), [](Case& test) {
    const int frames = test.shape.rows;
    const int pixels = test.shape.cols;
    test.call<decltype(fix_accumulator)>(vast_input("burst", test.shape.count(), 1.0F),
                                         input("weights", std::vector(frames, 1.0F)),
                                         vast_output<float>("blended", pixels), frames, pixels);
  });
}
