#include <array>

#include "matrix_cases.hpp"
#include "task.hpp"

using namespace harness;

/// The three matrices of a case never share a pitch, and they take turns at having no padding.
static std::size_t pitch_of(int operand, const Shape& shape) {
  constexpr std::array spare_floats = {0, 3, 12};
  const int turn = (operand + shape.rows + shape.cols) % 3;
  return (shape.cols + spare_floats[turn]) * sizeof(float);
}

TEST_CASE("matrix_add_pitched") {
  for_each_case(chapter_shapes(), [](Case& test) {
    const int cols = test.shape.cols;
    const std::vector<float> a = test.random.floats(test.shape.count());
    const std::vector<float> b = test.random.floats(test.shape.count());
    const std::size_t a_pitch = pitch_of(0, test.shape);
    const std::size_t b_pitch = pitch_of(1, test.shape);
    const std::size_t c_pitch = pitch_of(2, test.shape);
    test.call<decltype(matrix_add_pitched)>(
        input("a", a).pitched(cols, a_pitch), a_pitch, input("b", b).pitched(cols, b_pitch),
        b_pitch, output("c", elementwise_sum(a, b)).pitched(cols, c_pitch), c_pitch,
        test.shape.rows, cols);
    test.require(parallel_work());
    test.require(warps_along_rows());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    const int cols = test.shape.cols;
    const std::size_t pitch = (cols + 12) * sizeof(float);
    test.call<decltype(matrix_add_pitched)>(
        vast_input<float>("a", cells).pitched(cols, pitch), pitch,
        vast_input<float>("b", cells).pitched(cols, pitch), pitch,
        vast_output<float>("c", cells).pitched(cols, pitch), pitch, test.shape.rows, cols);
  });
}
