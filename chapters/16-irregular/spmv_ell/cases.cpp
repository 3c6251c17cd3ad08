#include "sparse_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

constexpr int tallest = 1 << 24;

Shapes matrices() {
  return {sized("rows", 1, "ones", "with a single entry"),
          sized("rows", 2, "ones", "each with one entry"),
          sized("rows", 3, "empty", "with a width of 0"),
          sized("rows", 4, "full", "without padding"),
          sized("rows", 5, "gaps", "every other one empty"),
          sized("rows", 6),
          sized("rows", 7, "huge", "one of them with 20,011 entries"),
          sized("rows", 32, "long", "of 100 to 200 entries"),
          sized("rows", 33),
          sized("rows", 256),
          sized("rows", 257, "gaps", "with runs of empty ones"),
          sized("rows", 1025),
          sized("rows", 4099, "mesh", "of 20 to 27 entries").measured(),
          sized("rows", 2'100'001, "ones", "each with one entry").large(),
          sized("rows", 1'000'000, "mesh", "of 20 to 27 entries").gpu_only()};
}

int entries_in(Case& test, int row) {
  if (test.shape.flavor == "full") return 3;
  return test.shape.flavor == "mesh" ? test.random.integer(20, 27) : length_of(test, row);
}

auto ell(int rows, int cols, int width, Argument<const int*> columns,
         Argument<const float*> values) {
  return members<Ell>(member(&Ell::rows, rows), member(&Ell::cols, cols),
                      member(&Ell::width, width), member(&Ell::columns, std::move(columns)),
                      member(&Ell::values, std::move(values)));
}

auto padded(const Product& product) {
  const std::vector<int>& starts = product.starts;
  const int rows = product.rows();
  int width = 0;
  for (int row = 0; row < rows; ++row) width = std::max(width, starts[row + 1] - starts[row]);
  std::vector<int> columns(static_cast<std::size_t>(rows) * width, -1);
  std::vector<float> values(columns.size(), NAN);
  for (int row = 0; row < rows; ++row) {
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
      const int index = (entry - starts[row]) * rows + row;
      columns[index] = product.columns[entry];
      values[index] = product.values[entry];
    }
  }
  return ell(rows, product.cols(), width, input("columns", columns).describing_layout(),
             input("values", values).describing_layout());
}

}  // namespace

TEST_CASE("spmv_ell") {
  for_each_case(matrices(), [](Case& test) {
    const int rows = test.shape.count();
    const Product product(test, starts_of(rows, [&](int row) { return entries_in(test, row); }));
    test.call<decltype(spmv_ell)>(padded(product), input("x", product.x), product.y());
    test.require(product.budgets(
        "In ELL, a row's slots lie far apart, and neighbouring rows are neighbours in memory. So "
        "give neighbouring lanes neighbouring rows."));
  });
  largest_case(sized("rows", tallest), [](Case& test) {
    test.call<decltype(spmv_ell)>(
        ell(tallest, 1, longest_vector / tallest, vast_input<int>("columns", longest_vector),
            vast_input<float>("values", longest_vector, 1)),
        input("x", std::vector{1.0F}), vast_output<float>("y", tallest));
  });
}
