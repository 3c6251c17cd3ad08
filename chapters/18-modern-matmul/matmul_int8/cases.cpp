#include <cstdint>
#include <vector>

#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

namespace {

using Bytes = std::vector<std::int8_t>;

constexpr int chunk_cells = 16;

struct Factors {
  Bytes a;
  Bytes b;
};

/// The second half of each sum takes back the first, but for one term. Halfway it is past 2^25,
/// where a float has lost its low bits.
void make_cancel(Factors& factors, int k) {
  for (std::size_t cell = 0; cell < factors.a.size(); ++cell) {
    if (static_cast<int>(cell % k) >= k / 2) factors.a[cell] = factors.a[cell - k / 2];
  }
  for (std::size_t cell = 0; cell < factors.b.size(); ++cell) {
    const int step = cell % k;
    if (step >= k / 2) factors.b[cell] = -factors.b[cell - k / 2] + (step == k - 1 ? 1 : 0);
  }
}

Factors draw_factors(Case& test) {
  const int k = depth(test.shape);
  const bool cancels = test.shape.flavor.ends_with("-cancelling");
  const int low = cancels ? 120 : INT8_MIN;
  const int high = test.shape.flavor.ends_with("-lowest") ? INT8_MIN : INT8_MAX;
  Factors factors{converted<std::int8_t>(test.random.ints(test.shape.rows * k, low, high)),
                  converted<std::int8_t>(test.random.ints(test.shape.cols * k, low, high))};
  if (cancels) make_cancel(factors, k);
  return factors;
}

void describe_scaled_product(Case& test) {
  const int m = test.shape.rows;
  const int n = test.shape.cols;
  const int k = depth(test.shape);
  const auto [a, b] = draw_factors(test);
  const std::vector<float> a_scales = test.random.floats(m, 0.001F, 0.02F);
  const std::vector<float> b_scales = test.random.floats(n, 0.001F, 0.02F);
  const std::vector<int> sums = dot_products<int>(a, b, k);
  std::vector<Half> c;
  c.reserve(sums.size());
  for (int cell = 0; cell < m * n; ++cell) {
    c.emplace_back(static_cast<double>(sums[cell]) * a_scales[cell / n] * b_scales[cell % n]);
  }
  // Three roundings in float can only tip the last one to the neighbouring half.
  const Tolerance next_half = {.absolute = 0x1p-24, .relative = 0x1p-10};
  test.call<decltype(matmul_int8)>(input("a", a).as_matrix(k), input("a_scales", a_scales),
                                   input("b", b).as_matrix(k), input("b_scales", b_scales),
                                   output("c", c).as_matrix(n).within(next_half), m, n, k);
  test.require(parallel_work());
  test.require({on_tensor_cores(test.shape), whole_sectors_stored()});
}

}  // namespace

TEST_CASE("matmul_int8") {
  const Shapes special = {
      with_data(product(2, 8, 48, "every byte is -128"), "lowest"),
      with_data(product(3, 8, 4608, "sums that a float cannot hold"), "cancelling")
          .optimised_only()};
  for_each_case(shapes(chunk_cells) + special, describe_scaled_product);
  largest_case(product(longest_side, longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(matmul_int8)>(
        vast_input<std::int8_t>("a", cells), vast_input<float>("a_scales", longest_side),
        vast_input<std::int8_t>("b", cells), vast_input<float>("b_scales", longest_side),
        vast_output<Half>("c", cells), longest_side, longest_side, longest_side);
  });
}
