#include "harness/api/budget_parts.hpp"
#include "task.hpp"
#include "training_cases.hpp"

using namespace training;

namespace {

Shapes shapes() {
  return {matrix(1, 1, "a single cell"),
          matrix(1, 3),
          matrix(3, 1),
          matrix(2, 5),
          matrix(3, 6, "rows of equal inputs").with("flat"),
          matrix(4, 7, "rows whose gradients differ in size").with("mixed"),
          matrix(2, 33, "one past a warp"),
          matrix(3, 256, "one block of 256"),
          matrix(3, 257, "one past a block of 256"),
          matrix(2, 1025, "one past the largest block"),
          matrix(64, 4, "one strip of 64 rows"),
          matrix(65, 35, "one past a strip of 64 rows"),
          matrix(257, 3, "one past a strip of 256 rows"),
          matrix(1024, 160).measured().optimised_only(),
          matrix(35, longest_side, "the widest allowed").large(),
          matrix(longest_side, 5, "the tallest allowed").large(),
          matrix(1543, 2053).gpu_only()};
}

/// Normalizes a random row, appends it, and returns its scale.
float add_forward_row(Case& test, std::vector<float>& normalized) {
  const int cols = test.shape.cols;
  const float spread = test.shape.flavor == "flat" ? 0 : test.random.real(0.2F, 5);
  const std::vector<float> in = test.random.floats(cols, -spread, spread);
  double mean = 0;
  for (const double value : in) mean += value / cols;
  double variance = 0;
  for (const double value : in) variance += (value - mean) * (value - mean) / cols;
  const double scale = 1 / std::sqrt(variance + 1e-5);
  for (const double value : in) normalized.push_back(static_cast<float>((value - mean) * scale));
  return static_cast<float>(scale);
}

/// Part of each gradient is constant and part follows the row, or else both means would be nearly
/// zero on a long row, and an answer could leave them out.
void add_gradient_row(Case& test, int row, const std::vector<float>& normalized,
                      std::vector<float>& d_out) {
  const float size = test.shape.flavor != "mixed" ? 1 : row % 2 == 0 ? 200 : 0.001F;
  while (d_out.size() < normalized.size()) {
    d_out.push_back(size * (test.random.real(-1.5F, 0.5F) + normalized[d_out.size()] / 2));
  }
}

Argument<float*> column_sums(const char* name, const std::vector<Sum>& sums) {
  Expected expected;
  for (const Sum& sum : sums) expect(expected, sum.total());
  return expected.as_output(name);
}

/// A thread for a whole column loads 1,024 words for each array that it reads, and one for a whole
/// row over 900. A strip of 256 rows takes 512.
std::optional<sim::Finding> no_long_walks(const Measurement& run) {
  const sim::Peak loads = run.peak(&sim::Launch::global_load_bytes);
  return parts::too_many_words(
      {.title = "one thread adds up too much",
       .where = loads.where,
       .bytes = loads.value,
       .memory = "global",
       .advice = "Let threads share each row. Cut each column into strips, and give every strip a "
                 "thread of its own."},
      768);
}

/// One for each cell and parameter makes 2, and strips of 4 rows make 0.5.
Budget few_atomics() {
  return at_most(0.5, {.title = "too many global atomics",
                       .unit = "global atomics for each cell",
                       .advice = "All rows add to the same d_gain and d_bias. Let a thread add up "
                                 "a strip of rows in a register first.",
                       .count = &sim::Counters::global_atomics});
}

}  // namespace

TEST_CASE("layer_norm_backward") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const std::vector<float> gain = test.random.floats(cols, -0.5F, 2);
    std::vector<float> normalized;
    std::vector<float> scales;
    std::vector<float> d_out;
    NormBackward backward{row_of(gain, 0, cols)};
    Expected d_in;
    for (int row = 0; row < rows; ++row) {
      scales.push_back(add_forward_row(test, normalized));
      add_gradient_row(test, row, normalized, d_out);
      for (const Bounded cell :
           backward.add_row(row_of(normalized, row, cols), scales[row], row_of(d_out, row, cols))) {
        expect(d_in, cell);
      }
    }
    test.call<decltype(layer_norm_backward)>(
        members<Saved>(member(&Saved::normalized, input("normalized", normalized).as_matrix(cols)),
                       member(&Saved::scales, input("scales", scales)),
                       member(&Saved::gain, input("gain", gain))),
        input("d_out", d_out).as_matrix(cols),
        members<Gradients>(member(&Gradients::d_in, d_in.as_output("d_in", cols)),
                           member(&Gradients::d_gain, column_sums("d_gain", backward.d_gain)),
                           member(&Gradients::d_bias, column_sums("d_bias", backward.d_bias))),
        rows, cols);
    // Warps that read down the columns bring the ratio over all loads to 2.75.
    test.require({own_kernels(), few_atomics(), no_long_walks, coalesced_loads(2)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    const std::vector<float> ones(longest_side, 1);
    test.call<decltype(layer_norm_backward)>(
        members<Saved>(member(&Saved::normalized, vast_input<float>("normalized", cells)),
                       member(&Saved::scales, input("scales", ones)),
                       member(&Saved::gain, input("gain", ones))),
        vast_input<float>("d_out", cells, 1),
        members<Gradients>(member(&Gradients::d_in, vast_output<float>("d_in", cells)),
                           member(&Gradients::d_gain, vast_in_place<float>("d_gain", ones.size())),
                           member(&Gradients::d_bias, vast_in_place<float>("d_bias", ones.size()))),
        longest_side, longest_side);
  });
}
