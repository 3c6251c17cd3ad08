#include <cmath>
#include <vector>

#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

namespace {

/// A power of two for each row of a factor. The wide ones lie far outside the range of a half.
std::vector<int> row_exponents(Case& test, int rows) {
  const int most = test.shape.flavor.ends_with("-wide") ? 45 : 0;
  return test.random.ints(rows, -most, most);
}

/// A sum has room for twice its k products, so that c's old cell fits in too.
std::vector<BFloat16> factor(Case& test, const std::vector<int>& exponents) {
  const int k = depth(test.shape);
  std::vector<float> cells = exactly_summable(test.random, exponents.size() * k, 2 * k);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = std::ldexp(cells[cell], exponents[cell / k]);
  }
  return converted<BFloat16>(cells);
}

void describe_update(Case& test) {
  const int m = test.shape.rows;
  const int n = test.shape.cols;
  const int k = depth(test.shape);
  const std::vector<int> a_exponents = row_exponents(test, m);
  const std::vector<int> b_exponents = row_exponents(test, n);
  const std::vector<BFloat16> a = factor(test, a_exponents);
  const std::vector<BFloat16> b = factor(test, b_exponents);
  const std::vector<float> unscaled = exactly_summable(test.random, test.shape.count(), 2 * k);
  std::vector<float> after = dot_products<float>(converted<float>(a), converted<float>(b), k);
  std::vector<BFloat16> before;
  for (int cell = 0; cell < m * n; ++cell) {
    before.emplace_back(std::ldexp(unscaled[cell], a_exponents[cell / n] + b_exponents[cell % n]));
    after[cell] += before.back();
  }
  test.call<decltype(matmul_bfloat16)>(
      input("a", a).as_matrix(k), input("b", b).as_matrix(k),
      in_place("c", before, converted<BFloat16>(after)).as_matrix(n), m, n, k);
  test.require(parallel_work());
  test.require({on_tensor_cores(test.shape), whole_sectors_stored()});
}

}  // namespace

TEST_CASE("matmul_bfloat16") {
  const Shape wide = with_data(product(19, 24, 40, "sizes that a half cannot hold"), "wide");
  for_each_case(shapes() + wide, describe_update);
  largest_case(product(longest_side, longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(matmul_bfloat16)>(
        vast_input<BFloat16>("a", cells), vast_input<BFloat16>("b", cells),
        vast_in_place<BFloat16>("c", cells), longest_side, longest_side, longest_side);
  });
}
