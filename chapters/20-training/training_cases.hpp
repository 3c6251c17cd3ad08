// The references of the first three exercises, from which that of train_step is put together.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "bounded.hpp"
#include "harness/cases.hpp"
#include "optimizer.hpp"

namespace training {

using namespace harness;
using Row = std::vector<Bounded>;

inline Row row_of(const std::vector<float>& cells, int row, int cols) {
  const auto first = cells.begin() + std::ptrdiff_t{row} * cols;
  return Row(first, first + cols);
}

/// Returns one row's loss, and replaces its logits by their gradient.
inline Bounded judge(Row& logits, int label, int rows) {
  const double highest = std::ranges::max(logits, {}, &Bounded::value).value;
  const Bounded shortfall = highest - logits[label];
  Sum powers;
  for (Bounded& cell : logits) {
    cell = exp(cell - highest);
    powers.add(cell);
  }
  const Bounded share = 1 / powers.total() / rows;
  for (Bounded& cell : logits) cell = cell * share;
  logits[label] = logits[label] - Bounded(1) / rows;
  return log(powers.total()) + shortfall;
}

inline void expect_loss(Case& test, const Sum& losses) {
  const Bounded loss = losses.mean();
  test.expect_returned(static_cast<float>(loss.value), {.absolute = loss.tolerance()});
}

/// The backward pass of a layer norm, which is given its rows one at a time.
struct NormBackward {
  Row gain;
  std::vector<Sum> d_gain = std::vector<Sum>(gain.size());
  std::vector<Sum> d_bias = std::vector<Sum>(gain.size());

  /// Returns the row of `d_in`.
  Row add_row(const Row& normalized, Bounded scale, const Row& d_out) {
    Row g(gain.size());
    Sum sum_g;
    Sum sum_product;
    for (std::size_t col = 0; col < g.size(); ++col) {
      g[col] = d_out[col] * gain[col];
      sum_g.add(g[col]);
      sum_product.add(g[col] * normalized[col]);
      d_gain[col].add(d_out[col] * normalized[col]);
      d_bias[col].add(d_out[col]);
    }
    const Bounded mean_g = sum_g.mean();
    const Bounded mean_product = sum_product.mean();
    for (std::size_t col = 0; col < g.size(); ++col) {
      g[col] = scale * (g[col] - mean_g - normalized[col] * mean_product);
    }
    return g;
  }
};

/// An optimizer's state at some step, with random settings, and what an update makes of it.
class Optimizer {
 public:
  /// @param typical_gradient the size of earlier gradients. Before step 1 there were none
  Optimizer(Random& random, std::vector<float> start, float typical_gradient, int update_number)
      : values(std::move(start)),
        step(update_number),
        settings{random.real(0.02F, 0.1F), random.real(0.8F, 0.95F), random.real(0.99F, 0.999F),
                 random.real(1e-8F, 2e-8F), random.real(0.1F, 0.5F)} {
    const float size = step == 1 ? 0 : typical_gradient;
    means_ = random.floats(values.size(), -size, size);
    squares_ = random.floats(values.size(), size * size / 16, size * size);
  }

  /// The argument, with what it must hold after an update by these gradients.
  template <class Number>
  auto updated_by(const std::vector<Number>& gradients) const {
    const Bounded beta1 = settings.beta1;
    const Bounded beta2 = settings.beta2;
    const Bounded mean_correction = 1 / (1 - power_of(settings.beta1));
    const Bounded square_correction = 1 / (1 - power_of(settings.beta2));
    Expected new_values;
    Expected new_means;
    Expected new_squares;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const Bounded gradient = gradients[index];
      const Bounded value = values[index];
      const Bounded mean = beta1 * means_[index] + (1 - beta1) * gradient;
      const Bounded square = beta2 * squares_[index] + (1 - beta2) * gradient * gradient;
      const Bounded direction =
          mean * mean_correction / (sqrt(square * square_correction) + settings.epsilon);
      expect(new_means, mean);
      expect(new_squares, square);
      expect(new_values,
             value - settings.learning_rate * (direction + settings.weight_decay * value));
    }
    const auto array = [](const char* name, const std::vector<float>& old, const Expected& fresh) {
      return in_place(name, old, fresh.values).within_each(fresh.tolerances);
    };
    return members<Parameters>(
        member(&Parameters::values, array("values", values, new_values)),
        member(&Parameters::means, array("means", means_, new_means)),
        member(&Parameters::squares, array("squares", squares_, new_squares)));
  }

  const std::vector<float> values;
  const int step;
  const AdamSettings settings;

 private:
  /// `__powf` multiplies the error of a logarithm by the step.
  Bounded power_of(double beta) const {
    const double power = std::pow(beta, step);
    return {power, power * (8 + 4.0 * step) * roundoff};
  }

  std::vector<float> means_;
  std::vector<float> squares_;
};

/// For a `largest_case`.
inline auto vast_parameters(int n) {
  return members<Parameters>(member(&Parameters::values, vast_in_place<float>("values", n, 1)),
                             member(&Parameters::means, vast_in_place<float>("means", n)),
                             member(&Parameters::squares, vast_in_place<float>("squares", n)));
}

constexpr AdamSettings usual_settings = {0.001F, 0.9F, 0.999F, 1e-8F, 0.01F};

/// For the exercises whose point is that nothing is stored between their steps.
inline Budget stored_bytes_at_most(double bytes, const std::string& advice) {
  return at_most(bytes, {.title = "too many global stores",
                         .unit = "bytes stored per element",
                         .advice = advice,
                         .count = &sim::Counters::global_store_bytes});
}

}  // namespace training
