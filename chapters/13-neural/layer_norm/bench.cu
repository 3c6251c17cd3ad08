#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct Moments {
  double mean;
  double deviation;
};

struct MomentsOfRow {
  const float* in;
  int cols;

  __device__ Moments operator()(std::size_t row) const {
    constexpr double epsilon = 1e-5;
    const float* cells = in + row * cols;
    double sum = 0;
    for (int col = 0; col < cols; ++col) sum += cells[col];
    const double mean = sum / cols;
    double squares = 0;
    for (int col = 0; col < cols; ++col) squares += (cells[col] - mean) * (cells[col] - mean);
    return {mean, sqrt(squares / cols + epsilon)};
  }
};

struct Normalized {
  const float* in;
  const float* gain;
  const float* bias;
  const Moments* moments;
  int cols;

  __device__ float operator()(std::size_t index) const {
    const Moments row = moments[index / cols];
    const int col = index % cols;
    return (in[index] - row.mean) / row.deviation * gain[col] + bias[col];
  }
};

void describe_layer_norm(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const float* in = trial.input<float>("in", cells, Floats());
  const float* gain = trial.input<float>("gain", side, Floats());
  const float* bias = trial.input<float>("bias", side, Floats());
  Moments* moments = trial.scratch<Moments>(side);
  const auto reference = [=](float* wanted) {
    tabulate(moments, side, MomentsOfRow{in, side});
    tabulate(wanted, cells, Normalized{in, gain, bias, moments, side});
  };
  // Results are below 3, and a sum of a row in floats is off by a few millionths.
  float* out = trial.output<float>("out", cells, reference, 5e-5f);
  trial.call(in, gain, bias, out, side, side);
  trial.bytes = 2.0 * cells * sizeof(float);
}

Benchmark bench::declare() { return {"Normalize rows", {}, {square(8192)}, describe_layer_norm}; }
