#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int cols = 14336;

struct Gated {
  const half* in;

  __device__ float operator()(std::size_t index) const {
    const half* row = in + index / cols * 2 * cols;
    const float gate = row[index % cols];
    const float value = row[cols + index % cols];
    return gate / (1 + expf(-gate)) * value;
  }
};

void describe_gated_activation(Trial& trial, const Size& size) {
  const std::size_t cells = size.cells() * cols;
  const half* in = trial.input<half>("in", 2 * cells, Floats());
  const auto reference = [=](half* wanted) { tabulate(wanted, cells, Gated{in}); };
  // Results are below 1, and may have been rounded to halves twice on the way.
  half* out = trial.output<half>("out", cells, reference, 1e-3F);
  trial.call(in, out, size.side, cols);
  trial.bytes = 3.0 * cells * sizeof(half);
}

Benchmark bench::declare() {
  return {"Gated activation", {}, {length(8192).with("rows of 14336")}, describe_gated_activation};
}
