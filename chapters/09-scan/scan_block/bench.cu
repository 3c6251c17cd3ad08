#include <climits>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct SumAlongRow {
  const int* in;
  int cols;

  __device__ int operator()(std::size_t index) const {
    int sum = 0;
    for (std::size_t other = index - index % cols; other <= index; ++other) sum += in[other];
    return sum;
  }
};

void describe_rows(Trial& trial, const Size& size) {
  const int n = size.side;
  const int cols = std::min(n, 1024);
  const int* in = trial.input<int>("in", n, Between<int>{-INT_MAX / cols, INT_MAX / cols});
  int* out =
      trial.output<int>("out", n, [=](int* wanted) { tabulate(wanted, n, SumAlongRow{in, cols}); });
  trial.call(in, out, n / cols, cols);
  trial.bytes = 2.0 * n * sizeof(int);
}

Benchmark bench::declare() {
  return {"Scan ints in rows of 1,024", {}, {length(1 << 25)}, describe_rows};
}
