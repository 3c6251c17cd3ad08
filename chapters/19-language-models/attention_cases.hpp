// The data and the reference that causal_attention and paged_decode share.
#pragma once

#include <algorithm>

#include "half_cases.hpp"

namespace attention {

using namespace halves;

constexpr int head_size = 128;

/// Rows of `q` from -2 to 2. With `shifts`, the first column is large and changes its sign from row
/// to row, so that no maximum that two queries share can serve both.
inline std::vector<float> queries(Case& test, int rows, bool shifts) {
  std::vector<float> q = test.random.floats(rows * head_size, -2, 2);
  for (int row = 0; shifts && row < rows; ++row) q[row * head_size] = row % 2 == 0 ? 32 : -32;
  return q;
}

/// The first cell of a key that moves its scores with such queries by `shift`, up or down.
inline float shifting_cell(double shift) { return shift * std::sqrt(head_size) / 32; }

struct Token {
  const float* key;
  const float* value;  ///< From -1 to 1.
};

/// Adds the output of one query that sees `count` tokens.
/// @param score_roundoff how far a score may be off, as a share of the sum of its terms' sizes
inline void attend(const float* query, const Token* tokens, int count, double score_roundoff,
                   Results& results) {
  const double scale = 1 / std::sqrt(head_size);
  std::vector<double> scores(count);
  double largest_terms = 0;
  for (int token = 0; token < count; ++token) {
    const float* key = tokens[token].key;
    double dot = 0;
    double terms = 0;
    for (int col = 0; col < head_size; ++col) {
      const double term = query[col] * key[col];  // Exact, for halves.
      dot += term;
      terms += term < 0 ? -term : term;
    }
    scores[token] = dot * scale;
    largest_terms = std::max(largest_terms, terms * scale);
  }

  const double highest = *std::max_element(scores.begin(), scores.end());
  double weight_sum = 0;
  double sums[head_size] = {};
  for (int token = 0; token < count; ++token) {
    const double weight = std::exp(scores[token] - highest);
    const float* value = tokens[token].value;
    weight_sum += weight;
    for (int col = 0; col < head_size; ++col) sums[col] += weight * value[col];
  }

  // A score's error is its weight's relative error. The weight may be rounded to a half, and each
  // token adds a rounding of the sums. All that counts above the fraction, and again below it.
  const double relative =
      std::expm1(score_roundoff * largest_terms) + half_roundoff + 3 * count * float_roundoff;
  for (const double sum : sums) {
    results.add(sum / weight_sum, relative * (1 + std::fabs(sum / weight_sum)));
  }
}

/// For 128 additions that cut off their last bit, as tensor cores do, and for the exponential.
constexpr double float_score_roundoff = 2 * (head_size + 12) * float_roundoff;

}  // namespace attention
