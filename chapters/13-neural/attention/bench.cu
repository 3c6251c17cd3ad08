#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int features = 32;

/// The inputs are small, so the scores' powers need no shift.
struct Weight {
  const float* q;
  const float* k;
  int keys;

  __device__ float operator()(std::size_t pair) const {
    const float* query = q + pair / keys * features;
    const float* key = k + pair % keys * features;
    float score = 0;
    for (int col = 0; col < features; ++col) score += query[col] * key[col];
    return expf(score / sqrtf(features));
  }
};

struct WeightedMean {
  const float* weights;
  const float* v;
  int keys;

  __device__ float operator()(std::size_t index) const {
    const float* row = weights + index / features * keys;
    double sum = 0;
    double total = 0;
    for (std::size_t key = 0; key < static_cast<std::size_t>(keys); ++key) {
      sum += static_cast<double>(row[key]) * v[key * features + index % features];
      total += row[key];
    }
    return sum / total;
  }
};

void describe_attention(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t pairs = size.cells();
  const std::size_t cells = std::size_t{features} * side;
  const float* q = trial.input<float>("q", cells, Floats());
  const float* k = trial.input<float>("k", cells, Floats());
  const float* v = trial.input<float>("v", cells, Floats());
  float* weights = trial.scratch<float>(pairs);
  const auto reference = [=](float* wanted) {
    tabulate(weights, pairs, Weight{q, k, side});
    tabulate(wanted, cells, WeightedMean{weights, v, side});
  };
  // A tenth of what leaving out one key would change.
  float* out = trial.output<float>("out", cells, reference, 0.1f / side);
  trial.call(q, k, v, out, side, side);
  trial.flops = 4.0 * features * pairs;
}

Benchmark bench::declare() {
  return {"Attention over as many keys as queries", {}, {square(16384)}, describe_attention};
}
