#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int cols = 4096;

struct RootMeanSquare {
  const half* in;

  __device__ float operator()(std::size_t row) const {
    constexpr double epsilon = 1e-5;
    double squares = 0;
    for (int col = 0; col < cols; ++col) {
      const float value = in[row * cols + col];
      squares += value * value;
    }
    return sqrt(squares / cols + epsilon);
  }
};

struct Normalized {
  const half* in;
  const half* gain;
  const float* roots;

  __device__ float operator()(std::size_t index) const {
    return __half2float(in[index]) / roots[index / cols] * __half2float(gain[index % cols]);
  }
};

void describe_rms_norm(Trial& trial, const Size& size) {
  const int rows = size.side;
  const std::size_t cells = size.cells() * cols;
  const half* in = trial.input<half>("in", cells, Floats());
  const half* gain = trial.input<half>("gain", cols, Floats());
  float* roots = trial.scratch<float>(rows);
  const auto reference = [=](half* wanted) {
    tabulate(roots, rows, RootMeanSquare{in});
    tabulate(wanted, cells, Normalized{in, gain, roots});
  };
  // Results are below 2, and may have been rounded to halves twice on the way.
  half* out = trial.output<half>("out", cells, reference, 2e-3F);
  trial.call(in, gain, out, rows, cols);
  trial.bytes = 2.0 * cells * sizeof(half);
}

Benchmark bench::declare() {
  return {"RMS norm", {}, {length(32768).with("rows of 4096")}, describe_rms_norm};
}
