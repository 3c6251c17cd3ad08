#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr int group_size = 128;
constexpr int weights_per_word = 8;

Shapes shapes() {
  return {matrix(1, 128, "a single group"),
          matrix(2, 128),
          matrix(1, 256, "two groups"),
          matrix(5, 384),
          flavored(matrix(3, 256), "extreme", "only the codes 0 and 15, and x near 100"),
          flavored(matrix(3, 2048), "positive", "terms that are all positive"),
          matrix(16, 1024, "16 bytes for each lane of a warp"),
          matrix(17, 1152, "one row and one group more"),
          matrix(67, 128, "tall and narrow"),
          matrix(2, longest_side, "an x of 64 KB"),
          flavored(matrix(1, longest_side), "cancelling", "sums that pass 65,504, and come back"),
          matrix(128, 4096).measured(),
          matrix(35, longest_side, "the widest allowed").large(),
          matrix(longest_side, 128, "the tallest allowed").large()};
}

std::vector<unsigned> codes_for(Case& test) {
  constexpr unsigned lowest_bits = 0x1111'1111;
  std::vector<unsigned> codes(test.shape.count() / weights_per_word);
  for (unsigned& word : codes) {
    word = test.random.next();
    if (test.shape.flavor == "extreme") word = (word & lowest_bits) * 15;
    if (test.shape.flavor == "positive") word |= lowest_bits * 8;
    if (test.shape.flavor == "cancelling") word = lowest_bits * 15;
  }
  return codes;
}

/// The values, and then the same again times `sign`.
std::vector<float> twice(std::vector<float> values, float sign) {
  for (std::size_t at = 0, count = values.size(); at < count; ++at)
    values.push_back(sign * values[at]);
  return values;
}

std::vector<float> scales_for(Case& test) {
  const int count = test.shape.count() / group_size;
  if (test.shape.flavor == "cancelling") return twice(test.random.floats(count / 2, 0.9F, 1), -1);
  return test.random.floats(count, test.shape.flavor == "positive" ? 0.1F : -1, 1);
}

std::vector<float> x_for(Case& test) {
  const int cols = test.shape.cols;
  if (test.shape.flavor == "cancelling") return twice(test.random.floats(cols / 2, 50, 100), 1);
  if (test.shape.flavor == "extreme") return test.random.floats(cols, 90, 100);
  return test.random.floats(cols, test.shape.flavor == "positive" ? 0 : -2, 2);
}

void multiply(const unsigned* codes, const float* scales, const float* x, int cols,
              Results& results) {
  double sum = 0;
  double squares = 0;  // Of the largest that each term could be, whatever its code.
  for (int col = 0; col < cols; ++col) {
    const int shift = col % weights_per_word / 2 * 4 + col % 2 * 16;
    const int code = codes[col / weights_per_word] >> shift & 15;
    const double unit = scales[col / group_size] * x[col];
    sum += (code - 8) * unit;
    squares += 64 * unit * unit;
  }
  // The roundings of sums of 16 halves are independent, so they add up like a random walk. With
  // terms of one sign, and codes from which the 8 is taken only afterwards, that comes to 8 times
  // the roundoff of the root of `squares`, in the root mean square. This is six times as much.
  const double in_halves = 48 * half_roundoff * std::sqrt(squares);
  const double in_floats = 2 * cols * float_roundoff * std::sqrt(squares);
  results.add(sum, in_halves + in_floats + cols * least_half_error);
}

}  // namespace

TEST_CASE("gemv_int4") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = cols_in_multiples_of(group_size, test);
    const int words = cols / weights_per_word;
    const int groups = cols / group_size;
    const std::vector<unsigned> codes = codes_for(test);
    const Cells scales(scales_for(test));
    const Cells x(x_for(test));
    Results results;
    for (int row = 0; row < rows; ++row) {
      multiply(&codes[row * words], &scales.floats[row * groups], x.floats.data(), cols, results);
    }
    test.call<decltype(gemv_int4)>(input("codes", codes).as_matrix(words),
                                   scales.as_input("scales", groups), x.as_input("x"),
                                   results.as_output("y"), rows, cols);
    // Two rows that share x take 1.52.
    const Budget shares = loaded_bytes_at_most(
        1.75, "weight",
        "Unpack the codes in registers, and use each part of x that you load for several rows.");
    test.require(
        {own_kernels(), spread_over_threads(256, parts::any_share), shares, coalesced_loads(4)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int weights = test.shape.count();
    test.call<decltype(gemv_int4)>(
        vast_input<unsigned>("codes", weights / weights_per_word),
        vast_input<Half>("scales", weights / group_size), vast_input<Half>("x", longest_side),
        vast_output<Half>("y", longest_side), longest_side, longest_side);
  });
}
