#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int heads = 40;
constexpr int head_size = 128;
constexpr int pairs = head_size / 2;
constexpr int table_rows = 131'072;

struct Rotated {
  const half* x;
  const int* positions;
  const float* cosines;
  const float* sines;

  __device__ float operator()(std::size_t index) const {
    const int angle = positions[index / head_size / heads] * pairs + index % pairs;
    const float own = x[index];
    const float partner = x[index ^ pairs];
    return own * cosines[angle] + (index % head_size < pairs ? -partner : partner) * sines[angle];
  }
};

void describe_rotary_embedding(Trial& trial, const Size& size) {
  const int tokens = size.side;
  const std::size_t cells = size.cells() * heads * head_size;
  const half* start = trial.input<half>("x on entry", cells, Floats());
  const int* positions = trial.input<int>("positions", tokens, Between<int>{0, table_rows - 1});
  const float* cosines = trial.input<float>("cosines", table_rows * pairs, Floats());
  const float* sines = trial.input<float>("sines", table_rows * pairs, Floats());
  const auto reference = [=](half* wanted) {
    tabulate(wanted, cells, Rotated{start, positions, cosines, sines});
  };
  // Each of two terms is below 1, and may have been rounded to a half twice.
  half* x = trial.in_place<half>("x", start, cells, reference, 2e-3F);
  trial.call(x, positions, cosines, sines, tokens, heads);
  trial.bytes = 2.0 * cells * sizeof(half) + 2.0 * tokens * pairs * sizeof(float);
}

Benchmark bench::declare() {
  return {"Rotary embedding",
          {},
          {length(32768).with("tokens of 40 heads")},
          describe_rotary_embedding};
}
