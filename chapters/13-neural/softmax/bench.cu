#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct SumOfPowers {
  const float* logits;
  int cols;

  __device__ double operator()(std::size_t row) const {
    double sum = 0;
    for (int col = 0; col < cols; ++col) sum += expf(logits[row * cols + col]);
    return sum;
  }
};

/// The logits are small, so their powers need no shift.
struct Probability {
  const float* logits;
  const double* sums;
  int cols;

  __device__ float operator()(std::size_t index) const {
    return expf(logits[index]) / sums[index / cols];
  }
};

void describe_softmax(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const float* logits = trial.input<float>("logits", cells, Floats());
  double* sums = trial.scratch<double>(side);
  const auto reference = [=](float* wanted) {
    tabulate(sums, side, SumOfPowers{logits, side});
    tabulate(wanted, cells, Probability{logits, sums, side});
  };
  // A ten-thousandth of the mean probability: a sum that misses one term of a row is further off.
  float* out = trial.output<float>("out", cells, reference, 1e-4f / side);
  trial.call(logits, out, side, side);
  trial.bytes = 2.0 * cells * sizeof(float);
}

Benchmark bench::declare() { return {"Softmax of rows", {}, {square(8192)}, describe_softmax}; }
