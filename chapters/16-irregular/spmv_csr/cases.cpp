#include "sparse_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

Shapes matrices() {
  return {sized("rows", 1, "ones", "with a single entry"),
          sized("rows", 2),
          sized("rows", 3, "empty", "all of them empty"),
          sized("rows", 5, "gaps", "every other one empty"),
          sized("rows", 7, "long", "of 100 to 200 entries"),
          sized("rows", 9, "huge", "one of them with 20,011 entries"),
          sized("rows", 32, "round", "whose lengths are powers of two"),
          sized("rows", 33),
          sized("rows", 256, "ones", "each with one entry"),
          sized("rows", 257, "gaps", "with runs of empty ones"),
          sized("rows", 700, "long", "of 100 to 200 entries").measured(),
          sized("rows", 1025),
          sized("rows", 270'001, "huge", "one of them with 20,011 entries").large(),
          sized("rows", 100'000, "long", "of 100 to 200 entries").gpu_only()};
}

auto csr(int rows, int cols, const std::vector<int>& starts, Argument<const int*> columns,
         Argument<const float*> values) {
  return members<Csr>(
      member(&Csr::rows, rows), member(&Csr::cols, cols), member(&Csr::entries, starts.back()),
      member(&Csr::row_starts, input("row_starts", starts).describing_layout()),
      member(&Csr::columns, std::move(columns)), member(&Csr::values, std::move(values)));
}

}  // namespace

TEST_CASE("spmv_csr") {
  for_each_case(matrices(), [](Case& test) {
    const int rows = test.shape.count();
    const Product product(test, starts_of(rows, [&](int row) { return length_of(test, row); }));
    test.call<decltype(spmv_csr)>(
        csr(rows, product.cols(), product.starts, input("columns", product.columns),
            input("values", product.values)),
        input("x", product.x), product.y());
    test.require(product.budgets(
        "A row's entries are neighbours in memory, so let neighbouring lanes share a row, and "
        "take its entries in turn."));
  });
  largest_case(sized("rows", most_rows), [](Case& test) {
    test.call<decltype(spmv_csr)>(
        csr(most_rows, 1, largest_starts(), vast_input<int>("columns", longest_vector),
            vast_input<float>("values", longest_vector, 1)),
        input("x", std::vector{1.0F}), vast_output<float>("y", most_rows));
  });
}
