#include "../attention_bench.cuh"

using namespace bench;
using namespace attention_bench;

constexpr int heads = 32;

struct Attended {
  const Row* q;
  const Row* k;
  const Row* v;
  int tokens;

  __device__ Row operator()(std::size_t row) const {
    const int query = row % tokens;
    return attend(q[row], k, v, query + 1, [=](int key) { return row - query + key; });
  }
};

void describe_causal_attention(Trial& trial, const Size& size) {
  const int tokens = size.side;
  const std::size_t rows = size.cells() * heads;
  const half* q = trial.input<half>("q", rows * head_size, Floats());
  const half* k = trial.input<half>("k", rows * head_size, Floats());
  const half* v = trial.input<half>("v", rows * head_size, Floats());
  const auto reference = [=](half* wanted) {
    const Attended rule = {rows_of(q), rows_of(k), rows_of(v), tokens};
    tabulate(reinterpret_cast<Row*>(wanted), rows, rule);
  };
  half* out = trial.output<half>("out", rows * head_size, reference, tolerance);
  trial.call(q, k, v, out, heads, tokens);
  // Two products, for the pairs of a query and a key that the mask leaves.
  trial.flops = 4.0 * head_size * rows * (tokens + 1) / 2;
}

Benchmark bench::declare() {
  return {
      "Causal attention", {}, {length(4096).with("tokens, 32 heads")}, describe_causal_attention};
}
