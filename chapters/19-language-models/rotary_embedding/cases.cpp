#include <algorithm>

#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr int head_size = 128;
constexpr int pairs = head_size / 2;
constexpr int most_tokens = 131'072;
constexpr int most_heads = 64;

Shape sizes(int tokens, int heads) { return named_sizes("tokens", tokens, "heads", heads); }

Shapes shapes() {
  return {sizes(1, 1),
          sizes(2, 1),
          sizes(1, 2),
          sizes(3, 5),
          flavored(sizes(5, 3), "same", "all at one position"),
          sizes(2, 16),
          sizes(3, 17),
          sizes(33, 1),
          sizes(2, 33),
          sizes(3, most_heads),
          sizes(24, 32).measured(),
          sizes(4099, 3).large(),
          sizes(most_tokens, 1).gpu_only()};
}

/// They start at position 1. A turn by 0 would make a wrong row look like no work at all.
struct Tables {
  explicit Tables(int rows) {
    for (int position = 1; position <= rows; ++position) {
      for (int pair = 0; pair < pairs; ++pair) {
        const double angle = position * std::pow(10'000.0, -1.0 * pair / pairs);
        cosines.push_back(std::cos(angle));
        sines.push_back(std::sin(angle));
      }
    }
  }

  std::vector<float> cosines;
  std::vector<float> sines;
};

void rotate(const float* head, const float* cosines, const float* sines, Results& results) {
  for (int col = 0; col < head_size; ++col) {
    const double own = head[col];
    const double partner = col < pairs ? -head[col + pairs] : head[col - pairs];
    const double first = own * cosines[col % pairs];
    const double second = partner * sines[col % pairs];
    // In halves, a factor is rounded, and then its product.
    const double tiny = (std::fabs(own) + std::fabs(partner) + 2) * least_half_error;
    results.add(first + second, 2 * half_roundoff * (std::fabs(first) + std::fabs(second)) + tiny);
  }
}

}  // namespace

TEST_CASE("rotary_embedding") {
  for_each_case(shapes(), [](Case& test) {
    const int tokens = test.shape.rows;
    const int heads = test.shape.cols;
    const int table_rows = test.shape.round == Round::large ? 2051 : 97;
    const Tables tables(table_rows);
    std::vector<int> positions = test.random.ints(tokens, 0, table_rows - 1);
    positions[0] = table_rows - 1;
    if (test.shape.flavor == "same") std::ranges::fill(positions, positions[0]);
    const Cells x(test.random.floats(tokens * heads * head_size, -100, 100));
    Results results;
    for (int row = 0; row < tokens * heads; ++row) {
      const int first_angle = positions[row / heads] * pairs;
      rotate(&x.floats[row * head_size], &tables.cosines[first_angle], &tables.sines[first_angle],
             results);
    }

    test.call<decltype(rotary_embedding)>(
        in_place("x", x.halves, results.values)
            .as_matrix(head_size)
            .within_each(results.tolerances),
        input("positions", positions), input("cosines", tables.cosines).as_matrix(pairs),
        input("sines", tables.sines).as_matrix(pairs), tokens, heads);
    test.require(parallel_work());
    const Budget no_copy = stored_bytes_at_most(
        3, "cell", "Give both cells of a pair to one thread, which can then work in place.");
    test.require({for_each_of(x.halves.size(), no_copy), wide_stores(), coalesced_stores(1.5)});
  });
  largest_case(sizes(most_tokens, most_heads), [](Case& test) {
    const Tables tables(2);
    test.call<decltype(rotary_embedding)>(
        vast_in_place("x", test.shape.count() * head_size, Half(1)),
        vast_input("positions", most_tokens, 1), input("cosines", tables.cosines),
        input("sines", tables.sines), most_tokens, most_heads);
  });
}
