#include "task.hpp"
#include "training_cases.hpp"

using namespace training;

namespace {

Shapes shapes() {
  return {matrix(1, 1, "a single class"),
          matrix(1, 2),
          matrix(2, 3),
          matrix(2, 5, "a label whose probability underflows").with("hopeless"),
          matrix(3, 5, "labels far ahead of the rest").with("certain"),
          matrix(3, 7, "rows of equal logits").with("equal"),
          matrix(4, 40, "rows near 9,000 and near -9,000").with("extreme"),
          matrix(2, 33, "one past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(3, 256, "one block of 256"),
          matrix(3, 257, "one past a block of 256"),
          matrix(6, 1100, "one logit far above the rest").with("spike"),
          matrix(16, 4000).measured(),
          matrix(35, longest_side, "the widest allowed").large(),
          matrix(longest_side, 3, "the tallest allowed").large(),
          matrix(1543, 2053).gpu_only()};
}

std::vector<float> row_for(Case& test, int row, int label) {
  const std::string& flavor = test.shape.flavor;
  const int cols = test.shape.cols;
  const float level = flavor != "extreme" ? test.random.real(-3, 3) : row % 2 == 0 ? 9000 : -9000;
  const float spread = flavor == "equal" ? 0 : 4;
  std::vector<float> logits = test.random.floats(cols, level - spread, level + spread);
  if (flavor == "hopeless") logits[label] -= 300;
  if (flavor == "certain") logits[label] += 300;
  if (flavor == "spike") logits[test.random.integer(0, cols - 1)] += 150;
  return logits;
}

}  // namespace

TEST_CASE("cross_entropy") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    std::vector<int> labels = test.random.ints(rows, 0, cols - 1);
    labels.back() = 0;
    labels.front() = cols - 1;
    std::vector<float> logits;
    Expected gradient;
    Sum losses;
    for (int row = 0; row < rows; ++row) {
      const std::vector<float> cells = row_for(test, row, labels[row]);
      logits.insert(logits.end(), cells.begin(), cells.end());
      Row judged = row_of(logits, row, cols);
      losses.add(judge(judged, labels[row], rows));
      for (const Bounded cell : judged) expect(gradient, cell);
    }
    test.call<decltype(cross_entropy)>(input("logits", logits).as_matrix(cols),
                                       input("labels", labels),
                                       gradient.as_output("gradient", cols), rows, cols);
    expect_loss(test, losses);
    // One store is 4 bytes and two are 8. Three passes load 12, and four 16.
    test.require({own_kernels(), spread_over_threads(256, /*even_shares=*/32),
                  stored_bytes_at_most(6,
                                       "Work out each probability in a register, and store only "
                                       "the finished gradient."),
                  loaded_bytes_per_element_at_most(14), coalesced_loads(5)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(cross_entropy)>(
        vast_input<float>("logits", cells), input("labels", std::vector<int>(longest_side)),
        vast_output<float>("gradient", cells), longest_side, longest_side);
    test.expect_returned(0.0F);
  });
}
