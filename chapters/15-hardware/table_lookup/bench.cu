#include "../../../tests/harness/bench/program/benchmark.cuh"

namespace lookups {

using namespace bench;

constexpr int table_size = 12'000;

struct Readings {
  __device__ float operator()(std::uint64_t bits) const {
    constexpr int steps = 1024;
    return Between<int>{0, (table_size - 1) * steps - 1}(bits) / static_cast<float>(steps);
  }
};

struct Entry {
  const float* table;
  const float* readings;

  __device__ float operator()(std::size_t index) const {
    const int entry = readings[index];
    const double fraction = readings[index] - entry;
    return (1 - fraction) * table[entry] + fraction * table[entry + 1];
  }
};

void describe(Trial& trial, const Size& size) {
  const int n = size.side;
  const float* readings = trial.input<float>("readings", n, Readings());
  const float* table = trial.input<float>("table", table_size, Floats());
  float* out = trial.output<float>(
      "out", n, [=](float* wanted) { tabulate(wanted, n, Entry{table, readings}); }, 1e-6F);
  trial.call(table, readings, out, n);
  trial.bytes = 2.0 * n * sizeof(float);
}

}  // namespace lookups

bench::Benchmark bench::declare() {
  return {"Look readings up in a table", {}, {length(1 << 26)}, lookups::describe};
}
