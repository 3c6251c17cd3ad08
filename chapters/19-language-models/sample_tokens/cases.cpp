#include <algorithm>
#include <numeric>

#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr int most_rows = 1024;
constexpr int most_cols = 262'144;

Shapes shapes() {
  return {matrix(1, 8, "a single pack"),
          matrix(4, 16),
          matrix(3, 256, "a pack for each lane of a warp"),
          matrix(3, 264, "one pack past a warp's"),
          flavored(matrix(4, 40), "equal", "logits that are all equal"),
          flavored(matrix(4, 40), "cold", "logits near 60 at a temperature of 0.1"),
          flavored(matrix(4, 40), "negative", "logits near -50 at a temperature of 0.1"),
          flavored(matrix(4, 520), "masked", "most tokens forbidden, and a min_p of 0"),
          flavored(matrix(64, 1000), "ends", "draws of 0 and of nearly 1"),
          flavored(matrix(4, 2056), "hot", "a temperature of 4, and a min_p of 0"),
          matrix(3, 8200, "one pack past those of the largest block"),
          matrix(8, 16'384).measured(),
          flavored(matrix(4, most_cols), "hot", "the widest allowed, and a min_p of 0").large(),
          flavored(matrix(48, 20'008), "ends", "draws of 0 and of nearly 1").large(),
          matrix(most_rows, 24, "the tallest allowed").large()};
}

struct Settings {
  float temperature = 0.8F;
  float min_p = 0.05F;
  float highest = 5;  ///< A row's largest logit is up to 4 below this.
};

Settings settings_for(const std::string& flavor) {
  if (flavor == "cold") return {.temperature = 0.1F, .highest = 62};
  if (flavor == "negative") return {.temperature = 0.1F, .highest = -50};
  if (flavor == "masked") return {.min_p = 0};
  if (flavor == "ends") return {.min_p = 0.2F};
  if (flavor == "hot") return {.temperature = 4, .min_p = 0, .highest = 20};
  return {};
}

struct Row {
  std::vector<float> logits;
  std::vector<double> weights;
};

/// A few dozen likely tokens among many that together weigh about as much.
Row row_for(Case& test, const Settings& settings) {
  const int cols = test.shape.cols;
  const float highest = Half(settings.highest - test.random.real(0, 4));
  const float least_depth = std::log(1 + cols / 100.0F);
  std::vector<float> depths = test.random.floats(cols, least_depth, least_depth + 6);
  if (test.shape.flavor == "masked") std::ranges::fill(depths, INFINITY);
  for (int likely = 0; likely < std::min(cols / 2, 40); ++likely) {
    depths[test.random.integer(0, cols - 1)] = test.random.real(0, 4);
  }
  depths[test.random.integer(0, cols - 1)] = 0;
  if (test.shape.flavor == "equal") std::ranges::fill(depths, 0);

  Row row;
  for (const float depth : depths) {
    const float logit = Half(highest - depth * settings.temperature);
    const double weight = std::exp((1.0 * logit - highest) / settings.temperature);
    const bool is_close = std::fabs(weight - settings.min_p) < 0.02 * settings.min_p;
    row.logits.push_back(is_close ? highest : logit);
    row.weights.push_back(is_close ? 1 : weight >= settings.min_p ? weight : 0);
  }
  return row;
}

struct Pick {
  float draw;
  int token;
};

/// A draw in the middle half of a token that has at least a thousandth of the total.
Pick pick_within(Case& test, const std::vector<double>& weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  std::vector<int> wide_enough;
  for (int col = 0; col < std::ssize(weights); ++col) {
    if (weights[col] >= total / 1000) wide_enough.push_back(col);
  }
  REQUIRE_MESSAGE(!wide_enough.empty(), "no token has a thousandth of the total");
  const int token = wide_enough[test.random.integer(0, wide_enough.size() - 1)];
  const double before = std::reduce(weights.begin(), weights.begin() + token);
  return {static_cast<float>((before + weights[token] * test.random.real(0.25F, 0.75F)) / total),
          token};
}

Pick pick_an_end(const std::vector<double>& weights, bool is_first) {
  int token = is_first ? 0 : weights.size() - 1;
  while (weights[token] == 0) token += is_first ? 1 : -1;
  return {is_first ? 0 : std::nextafter(1.0F, 0.0F), token};
}

}  // namespace

TEST_CASE("sample_tokens") {
  for_each_case(shapes(), [](Case& test) {
    const int cols = cols_in_multiples_of(8, test);
    const Settings settings = settings_for(test.shape.flavor);
    std::vector<float> logits;
    std::vector<float> draws;
    std::vector<int> tokens;
    for (int number = 0; number < test.shape.rows; ++number) {
      const Row row = row_for(test, settings);
      const Pick pick = test.shape.flavor == "ends" ? pick_an_end(row.weights, number % 4 == 0)
                                                    : pick_within(test, row.weights);
      logits.insert(logits.end(), row.logits.begin(), row.logits.end());
      draws.push_back(pick.draw);
      tokens.push_back(pick.token);
    }
    test.call<decltype(sample_tokens)>(input("logits", converted<Half>(logits)).as_matrix(cols),
                                       input("draws", draws), output("tokens", tokens),
                                       test.shape.rows, cols, settings.temperature, settings.min_p);
    const std::string advice =
        "Work a weight out again when you need it, and keep only the sums of long stretches.";
    test.require(parallel_work());
    test.require({stored_bytes_at_most(1, "logit", advice),
                  loaded_bytes_at_most(9, "logit", advice), coalesced_loads(4)});
  });
  largest_case(matrix(most_rows, most_cols), [](Case& test) {
    const Settings settings;
    test.call<decltype(sample_tokens)>(vast_input<Half>("logits", test.shape.count()),
                                       vast_input("draws", most_rows, 0.9F),
                                       vast_output<int>("tokens", most_rows), most_rows, most_cols,
                                       settings.temperature, settings.min_p);
  });
}
