#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int radius = 16;
constexpr int taps = 2 * radius + 1;

/// It rises from tap to tap, so a filter that is applied backwards gives other sums.
__host__ __device__ inline float weight_of(int tap) { return static_cast<float>(tap + 1) / 512; }

struct WeightedSum {
  const float* samples;
  long long n;

  __device__ float operator()(std::size_t index) const {
    double sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
      const long long place = static_cast<long long>(index) + tap - radius;
      if (place >= 0 && place < n) sum += static_cast<double>(weight_of(tap)) * samples[place];
    }
    return sum;
  }
};

void describe_filter(Trial& trial, const Size& size) {
  const int n = size.side;
  std::vector<float> weights(taps);
  for (int tap = 0; tap < taps; ++tap) weights[tap] = weight_of(tap);
  const float* samples = trial.input<float>("samples", n, Floats());
  // The weights add up to about 1, so each of the 33 roundings is at most that of 1.
  float* filtered = trial.output<float>(
      "filtered", n, [=](float* wanted) { tabulate(wanted, n, WeightedSum{samples, n}); }, 1e-5f);
  trial.call(samples, trial.on_host(weights), filtered, n, radius);
  trial.bytes = 2.0 * n * sizeof(float);
}

Benchmark bench::declare() {
  return {"Filter a signal with 33 taps", {}, {length(1 << 27)}, describe_filter};
}
