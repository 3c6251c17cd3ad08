#include <algorithm>
#include <array>

#include "hardware_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

using Picture = std::vector<unsigned char>;

constexpr int radius = 3;
constexpr int window_size = 49;

Shapes pictures() {
  return {matrix(1, 1),
          matrix(2, 3, "smaller than the window"),
          matrix(7, 7, "one whole window"),
          matrix(9, 33, "one past a block both ways"),
          matrix(33, 9),
          matrix(8, 12, "only black and white").with("two-shades"),
          matrix(5, 9, "all white").with("white"),
          matrix(48, 96, "rings with specks").with("specks").measured(),
          matrix(517, 1031).gpu_only(),
          matrix(1, longest_side).large(),
          matrix(8209, 2).large()};
}

Picture picture_for(Case& test) {
  const Shape& shape = test.shape;
  Picture pixels = test.random.bytes(shape.count());
  for (int index = 0; index < shape.count(); ++index) {
    unsigned char& pixel = pixels[index];
    const int y = index / shape.cols - shape.rows / 2;
    const int x = index % shape.cols - shape.cols / 2;
    if (shape.flavor == "white") pixel = 255;
    if (shape.flavor == "two-shades") pixel = pixel % 2 * 255;
    if (shape.flavor == "specks" && test.random.integer(0, 3) != 0) pixel = (x * x + y * y) / 4;
  }
  return pixels;
}

Picture medians(const Picture& in, int rows, int cols) {
  Picture out;
  std::array<unsigned char, window_size> window{};
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      unsigned char* slot = window.data();
      for (int y = row - radius; y <= row + radius; ++y) {
        for (int x = col - radius; x <= col + radius; ++x)
          *slot++ = in[std::clamp(y, 0, rows - 1) * cols + std::clamp(x, 0, cols - 1)];
      }
      std::nth_element(window.data(), &window[window_size / 2], slot);
      out.push_back(window[window_size / 2]);
    }
  }
  return out;
}

std::vector<Budget> window_in_registers() {
  const std::string read_once = "Read the window once into an array that stays in registers.";
  return {hardware::advising("Registers cannot be indexed. Write every loop over the window out "
                             "with #pragma unroll, let no index depend on a pixel, and do not cap "
                             "the registers below what the window needs.",
                             local_bytes_at_most(0)),
          hardware::advising(read_once, loaded_bytes_per_element_at_most(100)),
          hardware::advising(read_once, shared_accesses_per_element_at_most(100))};
}

}  // namespace

TEST_CASE("median_filter") {
  for_each_case(pictures(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const Picture in = picture_for(test);
    test.call<decltype(median_filter)>(input("in", in).as_matrix(cols),
                                       output("out", medians(in, rows, cols)).as_picture(cols),
                                       rows, cols);
    test.require(parallel_work());
    test.require(window_in_registers());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(median_filter)>(vast_input<unsigned char>("in", cells),
                                       vast_output<unsigned char>("out", cells), test.shape.rows,
                                       test.shape.cols);
  });
}
