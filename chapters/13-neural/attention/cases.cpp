#include <algorithm>
#include <cmath>

#include "neural_cases.hpp"
#include "task.hpp"

using namespace harness;
using sim::Counters;

namespace {

constexpr int head_size = 32;

/// The case `QUERIESxKEYS`.
Shape sizes(int queries, int keys) {
  return matrix(queries, keys)
      .labelled("queries = " + std::to_string(queries) + ", keys = " + std::to_string(keys));
}

Shapes shapes() {
  using neural::with_data;
  return {sizes(1, 1),
          sizes(2, 1),
          sizes(1, 2),
          sizes(3, 5),
          sizes(2, 31),
          sizes(2, 32),
          sizes(2, 33),
          sizes(33, 3),
          with_data(sizes(3, 40), "large", "scores near 800, whose exp overflows"),
          with_data(sizes(3, 40), "negative", "scores near -800, whose exp is zero"),
          with_data(sizes(4, 40), "mixed", "scores near 800 and near -800 for alternate queries"),
          with_data(sizes(3, 300), "rising", "scores that rise from key to key"),
          with_data(sizes(3, 300), "falling", "scores that fall from key to key"),
          sizes(64, 64),
          sizes(65, 129),
          sizes(257, 7),
          sizes(1031, 2),
          sizes(2, 4099),
          sizes(256, 512).measured(),
          sizes(3, longest_side).large(),
          sizes(longest_side, 3).large(),
          sizes(1031, 1543).gpu_only()};
}

/// Moves all the scores of each key up or down, through the first column of `q` and of `k`.
void shift_scores(const std::string& flavor, std::vector<float>& q, std::vector<float>& k) {
  constexpr float first_of_query = 64;
  for (std::size_t cell = 0; cell < q.size(); cell += head_size) {
    // No maximum that queries share can serve both signs.
    const bool flipped = flavor == "mixed" && cell / head_size % 2 == 1;
    q[cell] = flipped ? -first_of_query : first_of_query;
  }
  for (std::size_t cell = 0; cell < k.size(); cell += head_size) {
    const double along = 1.0 * cell / k.size();
    double shift = flavor == "large" ? 800 : -800;
    if (flavor == "rising") shift = 300 * along;
    if (flavor == "falling") shift = -300 * along;
    k[cell] = static_cast<float>(shift * std::sqrt(head_size) / first_of_query);
  }
}

void attend(const float* query, const float* k, const float* v, int keys, Expected& expected) {
  std::vector<double> scores(keys);
  double largest_terms = 0;
  for (int key = 0; key < keys; ++key) {
    double dot = 0;
    double terms = 0;
    for (int col = 0; col < head_size; ++col) {
      const double term = 1.0 * query[col] * k[key * head_size + col];
      dot += term;
      terms += term < 0 ? -term : term;
    }
    scores[key] = dot / std::sqrt(head_size);
    largest_terms = std::max(largest_terms, terms / std::sqrt(head_size));
  }

  const double highest = *std::max_element(scores.begin(), scores.end());
  double weight_sum = 0;
  double sums[head_size] = {};
  for (int key = 0; key < keys; ++key) {
    const double weight = std::exp(scores[key] - highest);
    weight_sum += weight;
    for (int col = 0; col < head_size; ++col) sums[col] += weight * v[key * head_size + col];
  }

  // A score is off by a rounding of its terms for each addition, and 12 more for the scale and for
  // `__expf`. That is its weight's relative error. Summing adds a rounding for each key. Both count
  // twice, above and below the fraction, and no value is larger than 1.
  const double roundings = 2 * ((head_size + 12) * largest_terms + keys + 16);
  for (const double sum : sums) expected.add(sum / weight_sum, roundings * neural::roundoff);
}

/// Fused kernels store 32 words for each query. Splitting the keys among four blocks takes 170.
Budget scores_stay_on_chip(int queries) {
  const Budget few_stores = at_most(
      256, {.title = "too many global stores",
            .unit = "words stored for each query",
            .advice = "Keep a running maximum, sum and output for each query in registers, use "
                      "each score at once, and store only the finished row.",
            .count = [](const Counters& c) {
              return 1.0 * c.global_store_bytes / sizeof(float) + c.global_atomics;
            }});
  return [=](Measurement run) {
    run.elements = queries;
    return few_stores(run);
  };
}

/// Blocks of 64 queries take 4 bytes, and blocks of 4 take 64, or 96 if they read the keys twice.
Budget queries_share_loads() {
  return at_most(128, {.title = "too many global loads",
                       .unit = "bytes loaded for each pair of a query and a key",
                       .advice = "Load a query once. Give each block several queries, and let them "
                                 "share tiles of keys and values in shared memory.",
                       .count = &Counters::global_load_bytes});
}

}  // namespace

TEST_CASE("attention") {
  for_each_case(shapes(), [](Case& test) {
    const int queries = test.shape.rows;
    const int keys = test.shape.cols;
    std::vector<float> q = test.random.floats(queries * head_size, -2, 2);
    std::vector<float> k = test.random.floats(keys * head_size, -2, 2);
    const std::vector<float> v = test.random.floats(keys * head_size, -1, 1);
    if (!test.shape.flavor.empty()) shift_scores(test.shape.flavor, q, k);
    Expected expected;
    for (int query = 0; query < queries; ++query) {
      attend(&q[query * head_size], k.data(), v.data(), keys, expected);
    }

    test.call<decltype(attention)>(
        input("q", q).as_matrix(head_size), input("k", k).as_matrix(head_size),
        input("v", v).as_matrix(head_size), expected.as_output("out", head_size), queries, keys);
    // A thread may read every key and value, so there is no bound on its share.
    test.require({scores_stay_on_chip(queries), local_bytes_at_most(4096), queries_share_loads(),
                  own_kernels(), spread_over_threads(128, parts::any_share)});
  });
  largest_case(sizes(longest_side, longest_side), [](Case& test) {
    const int cells = longest_side * head_size;
    test.call<decltype(attention)>(vast_input<float>("q", cells), vast_input<float>("k", cells),
                                   vast_input<float>("v", cells), vast_output<float>("out", cells),
                                   longest_side, longest_side);
  });
}
