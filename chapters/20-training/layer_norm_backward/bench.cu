#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "task.hpp"

using namespace bench;

struct Means {
  double of_g;
  double of_product;
};

struct MeansOfRow {
  Saved saved;
  const float* d_out;
  int side;

  __device__ Means operator()(std::size_t row) const {
    Means sums = {0, 0};
    for (int col = 0; col < side; ++col) {
      const double g = d_out[row * side + col] * saved.gain[col];
      sums = {sums.of_g + g, sums.of_product + g * saved.normalized[row * side + col]};
    }
    return {sums.of_g / side, sums.of_product / side};
  }
};

struct InputGradient {
  Saved saved;
  const float* d_out;
  const Means* means;
  int side;

  __device__ float operator()(std::size_t cell) const {
    const Means row = means[cell / side];
    const float g = d_out[cell] * saved.gain[cell % side];
    return saved.scales[cell / side] * (g - row.of_g - saved.normalized[cell] * row.of_product);
  }
};

struct ColumnSum {
  const float* d_out;
  const float* factors;  ///< Null for factors of 1.
  int side;

  __device__ float operator()(std::size_t col) const {
    double sum = 0;
    for (std::size_t cell = col; cell / side < static_cast<std::size_t>(side); cell += side) {
      sum += d_out[cell] * (factors == nullptr ? 1 : factors[cell]);
    }
    return sum;
  }
};

void describe_backward(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const Saved saved = {trial.input<float>("normalized", cells, Floats()),
                       trial.input<float>("scales", side, Floats()),
                       trial.input<float>("gain", side, Floats())};
  const float* d_out = trial.input<float>("d_out", cells, Floats());
  Means* means = trial.scratch<Means>(side);
  const auto d_in = [=](float* wanted) {
    tabulate(means, side, MeansOfRow{saved, d_out, side});
    tabulate(wanted, cells, InputGradient{saved, d_out, means, side});
  };
  const auto column_sums = [&](const char* name, const float* factors) {
    const auto sums = [=](float* wanted) {
      tabulate(wanted, side, ColumnSum{d_out, factors, side});
    };
    // A column adds up to about 50, and adding it one by one in floats is off by up to 0.001.
    return trial.output<float>(name, side, sums, 5e-3f);
  };
  const Gradients gradients = {trial.output<float>("d_in", cells, d_in, 2e-6f),
                               column_sums("d_gain", saved.normalized),
                               column_sums("d_bias", nullptr)};
  trial.call(saved, d_out, gradients, side, side);
  trial.bytes = 3.0 * cells * sizeof(float);
}

Benchmark bench::declare() {
  return {"The gradients of a layer norm", {}, {square(8192)}, describe_backward};
}
