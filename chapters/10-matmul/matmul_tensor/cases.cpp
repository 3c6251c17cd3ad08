#include "matmul_cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shape sums_of_ones() {
  Shape shape = matmuls::product(3, 5, 4099, "sums that a half cannot hold");
  shape.name += "-ones";
  shape.flavor += "-ones";
  return shape;
}

std::vector<float> exact_in_half(Case& test, int count) {
  constexpr int steps = 256;
  std::vector<float> values(count, 1);
  if (test.shape.flavor.ends_with("-ones")) return values;
  for (float& value : values)
    value = static_cast<float>(test.random.integer(-steps, steps)) / steps;
  return values;
}

Budget on_tensor_cores(const Shape& shape) {
  return at_least(
      0.9, {.title = "too little use of tensor cores",
            .unit = "of the multiply-adds are done on tensor cores",
            .advice = "This exercise is about multiplying fragments with wmma::mma_sync.",
            .count = matmuls::per_multiply_add(shape, &sim::Counters::matrix_multiply_adds)});
}

}  // namespace

TEST_CASE("matmul_tensor") {
  for_each_case(matmuls::shapes() + sums_of_ones(), [](Case& test) {
    const int k = matmuls::depth(test.shape);
    const std::vector<float> a = exact_in_half(test, test.shape.rows * k);
    const std::vector<float> b = exact_in_half(test, k * test.shape.cols);
    matmuls::describe<decltype(matmul_tensor)>(test, a, b);
    test.require(on_tensor_cores(test.shape));
  });
  matmuls::largest<decltype(matmul_tensor)>();
}
