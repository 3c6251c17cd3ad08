#include "matrix_cases.hpp"
#include "task.hpp"

using namespace harness;

constexpr int channels = 3;

static std::vector<unsigned char> gray_levels(const std::vector<unsigned char>& rgb) {
  std::vector<unsigned char> gray;
  for (std::size_t at = 0; at < rgb.size(); at += channels) {
    gray.push_back((77 * rgb[at] + 150 * rgb[at + 1] + 29 * rgb[at + 2] + 128) / 256);
  }
  return gray;
}

TEST_CASE("rgb_to_gray") {
  const Shape pure = matrix(9, 11, "black, white and pure colours").with("saturated");
  for_each_case(chapter_shapes() + Shapes{pure}, [](Case& test) {
    const int cols = test.shape.cols;
    std::vector<unsigned char> rgb = test.random.bytes(channels * test.shape.count());
    if (test.shape.flavor == "saturated") {
      for (unsigned char& level : rgb) level = level < 128 ? 0 : 255;
    }
    test.call<decltype(rgb_to_gray)>(input("rgb", rgb).as_matrix(channels * cols),
                                     output("gray", gray_levels(rgb)).as_matrix(cols),
                                     test.shape.rows, cols);
    test.require(parallel_work());
  });
  largest_case(matrix(longest_side, (1 << 28) / longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(rgb_to_gray)>(vast_input<unsigned char>("rgb", channels * cells),
                                     vast_output<unsigned char>("gray", cells), test.shape.rows,
                                     test.shape.cols);
  });
}
