#include <algorithm>

#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr int taps = 9;
constexpr int longest_image = 1024;

Shape pixels(int height, int width) { return named_sizes("height", height, "width", width); }

Shapes shapes() {
  return {pixels(1, 1),
          pixels(1, 3),
          pixels(3, 1),
          pixels(4, 5),
          flavored(pixels(2, 3), "batch", "3 images"),
          flavored(pixels(3, 2), "deep", "128 channels and 192 filters"),
          pixels(8, 16),
          flavored(pixels(5, 9), "batch", "3 images, with a block's edge inside the last"),
          pixels(16, 24).measured().optimised_only(),
          pixels(1, longest_image).large(),
          pixels(longest_image, 1).large(),
          flavored(pixels(2, 2), "channels", "1,024 channels").large(),
          flavored(pixels(2, 2), "filters", "1,024 filters").large(),
          flavored(pixels(1, 2), "images", "256 images").large()};
}

LayerSizes sizes_of(const Shape& shape) {
  LayerSizes sizes = {1, shape.rows, shape.cols, 64, 64};
  if (shape.flavor == "batch") sizes.images = 3;
  if (shape.flavor == "images") sizes.images = 256;
  if (shape.flavor == "channels") sizes.channels = 1024;
  if (shape.flavor == "filters") sizes.filters = 1024;
  if (shape.flavor == "deep") sizes = {1, shape.rows, shape.cols, 128, 192};
  return sizes;
}

void convolve(const float* in, const float* filter, float bias, const LayerSizes& sizes, int pixel,
              Results& results) {
  double sum = 0;
  double magnitude = std::fabs(bias);
  for (int tap = 0; tap < taps; ++tap) {
    const int down = tap / 3 - 1;
    const int across = tap % 3 - 1;
    const int row = pixel / sizes.width % sizes.height + down;
    const int col = pixel % sizes.width + across;
    if (row < 0 || row >= sizes.height || col < 0 || col >= sizes.width) continue;
    const float* cells = in + (pixel + down * sizes.width + across) * sizes.channels;
    const float* factors = filter + tap * sizes.channels;
    for (int channel = 0; channel < sizes.channels; ++channel) {
      const double term = cells[channel] * factors[channel];  // Exact, for halves.
      sum += term;
      magnitude += term < 0 ? -term : term;
    }
  }
  // Each addition may cut off the last bit of a float, and the sum may be rounded before the bias.
  const double error =
      (taps * sizes.channels + 1) * 2 * float_roundoff * magnitude + half_roundoff * std::fabs(sum);
  results.add(std::max(0.0, sum + bias), error);
}

std::vector<Budget> budgets() {
  const Budget tensor_cores =
      at_least(500, {.title = "too little work on tensor cores",
                     .unit = "multiply-adds on tensor cores for each cell",
                     .advice = "Treat the layer as a matrix product, with a row for each pixel and "
                               "a column for each filter.",
                     .count = &sim::Counters::matrix_multiply_adds});
  // Writing out the windows takes 20, and a padded copy of the image under 5.
  const Budget implicit = stored_bytes_at_most(
      10, "cell", "Copy each tile straight from the image to shared memory, moved by its tap.");
  // Tiles of 32 pixels and 32 filters take 72.
  const Budget shares = loaded_bytes_at_most(
      80, "cell", "Give a block more pixels and filters, and share their tiles in shared memory.");
  return {own_kernels(), tensor_cores, implicit, shares, bank_conflicts_at_most(2)};
}

}  // namespace

TEST_CASE("conv_layer") {
  for_each_case(shapes(), [](Case& test) {
    const LayerSizes sizes = sizes_of(test.shape);
    const int pixels = sizes.images * sizes.height * sizes.width;
    const int filter_size = taps * sizes.channels;
    const Cells in(test.random.floats(pixels * sizes.channels, -4, 4));
    const Cells weights(test.random.floats(sizes.filters * filter_size, -1, 1));
    const Cells bias(test.random.floats(sizes.filters, -10, 30));
    Results results;
    for (int pixel = 0; pixel < pixels; ++pixel) {
      for (int filter = 0; filter < sizes.filters; ++filter) {
        convolve(in.floats.data(), &weights.floats[filter * filter_size], bias.floats[filter],
                 sizes, pixel, results);
      }
    }
    test.call<decltype(conv_layer)>(
        in.as_input("in", sizes.channels), weights.as_input("weights", sizes.channels),
        bias.as_input("bias"), results.as_output("out", sizes.filters), sizes);
    for (const Budget& budget : budgets())
      test.require(for_each_of(pixels * sizes.filters, budget));
  });
  largest_case(pixels(longest_image, longest_image), [](Case& test) {
    const LayerSizes sizes = {16, longest_image, longest_image, 64, 64};
    const int pixels = sizes.images * test.shape.count();
    test.call<decltype(conv_layer)>(
        vast_input<Half>("in", pixels * sizes.channels),
        vast_input<Half>("weights", sizes.filters * taps * sizes.channels),
        vast_input<Half>("bias", sizes.filters), vast_output<Half>("out", pixels * sizes.filters),
        sizes);
  });
}
