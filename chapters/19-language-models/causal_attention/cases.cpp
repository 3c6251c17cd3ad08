#include "attention_cases.hpp"
#include "task.hpp"

using namespace attention;

namespace {

constexpr int most_heads = 256;
constexpr int most_tokens = 8192;

Shape sizes(int heads, int tokens) { return named_sizes("heads", heads, "tokens", tokens); }

Shapes shapes() {
  return {sizes(1, 1),
          sizes(1, 2),
          sizes(2, 17),
          flavored(sizes(1, 20), "shifted", "scores near 250 and near -250 for alternate queries"),
          sizes(1, 64),
          flavored(sizes(1, 70), "steep", "scores that rise or fall steeply from key to key"),
          sizes(2, 129),
          sizes(1, 512).measured().optimised_only(),
          sizes(1, 771).large(),
          sizes(35, 2).large(),
          sizes(most_heads, 2).gpu_only(),
          sizes(3, 1543).gpu_only()};
}

std::vector<float> keys_for(Case& test) {
  const int rows = test.shape.count();
  const std::string& flavor = test.shape.flavor;
  std::vector<float> k = test.random.floats(rows * head_size, -2, 2);
  for (int row = 0; row < rows && !flavor.empty(); ++row) {
    k[row * head_size] = shifting_cell(flavor == "steep" ? 250.0 * row / rows : 250);
  }
  return k;
}

std::vector<Budget> budgets(int queries, double pairs) {
  const auto products = [](const char* title, const char* advice) {
    return Metric{.title = title,
                  .unit = "multiply-adds on tensor cores for each pair",
                  .advice = advice,
                  .count = &sim::Counters::matrix_multiply_adds};
  };
  const Budget both_products = at_least(
      230, products("too little work on tensor cores",
                    "Multiply the queries by the keys there, and the weights by the values too."));
  // Blocks of 128 queries take 319, and blocks of 256 take 383. The whole square takes 511.
  const Budget skips = at_most(
      448, products("hidden keys are not skipped",
                    "End a block's loop at its last query, since it sees no key beyond that."));
  // Blocks of 32 queries take 18.
  const Budget shares = loaded_bytes_at_most(
      24, "pair", "Let the warps of a block share tiles of keys and values in shared memory.");
  const Budget fused = stored_bytes_at_most(
      600, "query", "Use each tile of scores at once, and store only the finished rows.");
  return {own_kernels(),
          for_each_of(pairs, both_products),
          for_each_of(pairs, skips),
          for_each_of(queries, fused),
          local_bytes_at_most(2048),
          for_each_of(pairs, shares),
          bank_conflicts_at_most(2)};
}

}  // namespace

TEST_CASE("causal_attention") {
  for_each_case(shapes(), [](Case& test) {
    const int heads = test.shape.rows;
    const int tokens = test.shape.cols;
    const int rows = heads * tokens;
    const Cells q(queries(test, rows, /*shifts=*/!test.shape.flavor.empty()));
    const Cells k(keys_for(test));
    const Cells v(test.random.floats(rows * head_size, -1, 1));
    std::vector<Token> all(rows);
    Results results;
    for (int row = 0; row < rows; ++row) {
      all[row] = {&k.floats[row * head_size], &v.floats[row * head_size]};
      const int query = row % tokens;
      // The scale may be rounded to a half, and then the scaled query.
      attend(&q.floats[row * head_size], &all[row - query], query + 1,
             float_score_roundoff + 2 * half_roundoff, results);
    }
    test.call<decltype(causal_attention)>(q.as_input("q", head_size), k.as_input("k", head_size),
                                          v.as_input("v", head_size),
                                          results.as_output("out", head_size), heads, tokens);
    test.require(budgets(rows, rows * (tokens + 1) / 2.0));
  });
  largest_case(sizes(most_heads, most_tokens), [](Case& test) {
    const int cells = test.shape.count() * head_size;
    test.call<decltype(causal_attention)>(
        vast_input<Half>("q", cells), vast_input<Half>("k", cells), vast_input<Half>("v", cells),
        vast_output<Half>("out", cells), most_heads, most_tokens);
  });
}
