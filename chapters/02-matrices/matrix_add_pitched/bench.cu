#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// Leaves the padding of a row as it was.
struct PitchedSum {
  const float* a;
  const float* b;
  const float* untouched;
  std::size_t cols;
  std::size_t floats_per_row;

  __device__ float operator()(std::size_t index) const {
    return index % floats_per_row < cols ? a[index] + b[index] : untouched[index];
  }
};

void describe_pitched(Trial& trial, const Size& size) {
  constexpr std::size_t row_alignment = 128;
  const std::size_t side = size.side;
  const std::size_t pitch =
      (side * sizeof(float) + row_alignment - 1) / row_alignment * row_alignment;
  const std::size_t floats_per_row = pitch / sizeof(float);
  const std::size_t cells = side * floats_per_row;
  const float* a = trial.input<float>("a", cells, Floats());
  const float* b = trial.input<float>("b", cells, Floats());
  float* c = trial.output<float>("c", cells, [=](float* wanted) {
    tabulate(wanted, cells, PitchedSum{a, b, wanted, side, floats_per_row});
  });
  trial.call(a, pitch, b, pitch, c, pitch, size.side, size.side);
  trial.bytes = 3.0 * size.cells() * sizeof(float);
}

Benchmark bench::declare() {
  return {"Add floats in padded rows", {}, {square(16381)}, describe_pitched};
}
