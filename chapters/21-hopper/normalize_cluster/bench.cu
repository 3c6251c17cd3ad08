#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int longest_row = 65536;

struct LengthOfRow {
  const float* in;

  __device__ double operator()(std::size_t row) const {
    const float* cells = in + row * longest_row;
    double squares = 0;
    for (int col = 0; col < longest_row; ++col) squares += 1.0 * cells[col] * cells[col];
    return sqrt(squares);
  }
};

struct Scaled {
  const float* in;
  const double* lengths;

  __device__ float operator()(std::size_t index) const {
    return in[index] / lengths[index / longest_row];
  }
};

void describe_rows(Trial& trial, const Size& size) {
  const std::size_t cells = size.cells();
  const int rows = cells / longest_row;
  const float* in = trial.input<float>("in", cells, Floats());
  double* lengths = trial.scratch<double>(rows);
  const auto reference = [=](float* wanted) {
    tabulate(lengths, rows, LengthOfRow{in});
    tabulate(wanted, cells, Scaled{in, lengths});
  };
  // Results are below 0.007, and the cases allow them 3e-5 of their size.
  float* out = trial.output<float>("out", cells, reference, 2e-7f);
  trial.call(in, out, rows, longest_row);
  trial.bytes = 2.0 * cells * sizeof(float);
}

Benchmark bench::declare() {
  return {"Scale rows to length 1", {}, {length(1 << 28).with("rows of 65536")}, describe_rows};
}
