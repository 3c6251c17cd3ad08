// The loss of the network and the gradient of its parameters, worked out a row at a time.
#pragma once

#include <vector>

#include "task.hpp"
#include "training_cases.hpp"

namespace training {

/// A matrix of weights, and the sums that become its gradient.
class Product {
 public:
  Product(const float* weights, int inputs, int outputs)
      : weights_(weights), inputs_(inputs), outputs_(outputs), d_weights_(inputs * outputs) {}

  Row forward(const Row& in) const {
    Row out;
    for (int col = 0; col < outputs_; ++col) {
      Sum sum;
      for (int row = 0; row < inputs_; ++row) sum.add(in[row] * weights_[row * outputs_ + col]);
      out.push_back(sum.total());
    }
    return out;
  }

  Row backward(const Row& in, const Row& d_out) {
    Row d_in;
    for (int row = 0; row < inputs_; ++row) {
      Sum sum;
      for (int col = 0; col < outputs_; ++col) {
        sum.add(d_out[col] * weights_[row * outputs_ + col]);
        d_weights_[row * outputs_ + col].add(in[row] * d_out[col]);
      }
      d_in.push_back(sum.total());
    }
    return d_in;
  }

  const std::vector<Sum>& d_weights() const { return d_weights_; }

 private:
  const float* weights_;
  int inputs_;
  int outputs_;
  std::vector<Sum> d_weights_;
};

/// Normalizes the row in place, and returns its scale.
inline Bounded normalize(Row& row) {
  Sum sum;
  for (const Bounded cell : row) sum.add(cell);
  Sum squares;
  for (Bounded& cell : row) {
    cell = cell - sum.mean();
    squares.add(cell * cell);
  }
  const Bounded scale = 1 / sqrt(squares.mean() + 1e-5);
  for (Bounded& cell : row) cell = cell * scale;
  return scale;
}

/// `number` where `gate` is positive, and else 0. Either passes if rounding could decide that.
inline Bounded gated(Bounded number, Bounded gate) {
  const Bounded result = gate.value > 0 ? number : 0;
  return std::abs(gate.value) > gate.tolerance() ? result : Bounded(result.value, number.largest());
}

class Backpropagation {
 public:
  Backpropagation(Network network, const std::vector<float>& values)
      : gain_(&values[std::size_t{1} * network.features * network.hidden]),
        bias_(gain_ + network.hidden),
        first_(values.data(), network.features, network.hidden),
        norm_{Row(gain_, bias_)},
        second_(bias_ + network.hidden, network.hidden, network.classes) {}

  /// Returns the example's loss.
  Bounded add_example(const Row& x, int label, int rows) {
    Row normalized = first_.forward(x);
    const Bounded scale = normalize(normalized);
    Row gates;
    Row h;
    for (std::size_t col = 0; col < normalized.size(); ++col) {
      gates.push_back(normalized[col] * gain_[col] + bias_[col]);
      h.push_back(gated(gates[col], gates[col]));
    }
    Row logits = second_.forward(h);
    const Bounded loss = judge(logits, label, rows);

    Row d_h = second_.backward(h, logits);
    for (std::size_t col = 0; col < d_h.size(); ++col) d_h[col] = gated(d_h[col], gates[col]);
    first_.backward(x, norm_.add_row(normalized, scale, d_h));
    return loss;
  }

  Row gradients() const {
    Row all;
    for (const auto* part :
         {&first_.d_weights(), &norm_.d_gain, &norm_.d_bias, &second_.d_weights()}) {
      for (const Sum& sum : *part) all.push_back(sum.total());
    }
    return all;
  }

 private:
  const float* gain_;
  const float* bias_;
  Product first_;
  NormBackward norm_;
  Product second_;
};

}  // namespace training
