#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// The logits are small, so their powers need no shift.
struct Normalizer {
  const float* logits;
  int side;

  __device__ double operator()(std::size_t row) const {
    const float* cells = logits + row * side;
    double powers = 0;
    for (int col = 0; col < side; ++col) powers += expf(cells[col]);
    return 1 / powers;
  }
};

struct Gradient {
  const float* logits;
  const int* labels;
  const double* normalizers;
  int side;

  __device__ float operator()(std::size_t cell) const {
    const std::size_t row = cell / side;
    const bool is_label = static_cast<int>(cell % side) == labels[row];
    return (expf(logits[cell]) * normalizers[row] - (is_label ? 1 : 0)) / side;
  }
};

void describe_loss(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const float* logits = trial.input<float>("logits", cells, Floats());
  const int* labels = trial.input<int>("labels", side, Between<int>{0, side - 1});
  double* normalizers = trial.scratch<double>(side);
  const auto reference = [=](float* wanted) {
    tabulate(normalizers, side, Normalizer{logits, side});
    tabulate(wanted, cells, Gradient{logits, labels, normalizers, side});
  };
  // A few roundings of the label's cell, which is the largest, and under a hundredth of the others.
  float* gradient = trial.output<float>("gradient", cells, reference, 4e-7f / side);
  trial.call(logits, labels, gradient, side, side);
  trial.bytes = 2.0 * cells * sizeof(float);
}

Benchmark bench::declare() {
  return {"Cross-entropy with its gradient", {}, {square(16384)}, describe_loss};
}
