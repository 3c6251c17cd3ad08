#include <climits>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

void describe_copy(Trial& trial, const Size& size) {
  const std::size_t count = size.cells();
  const int* cells = trial.input<int>("cells", count, Between<int>{INT_MIN, INT_MAX});
  int* copy = trial.output<int>("copy", count,
                                [=](int* wanted) { tabulate(wanted, count, SameAs<int>{cells}); });
  trial.call(cells, copy, size.side, size.side);
  trial.bytes = 2.0 * count * sizeof(int);
}

Benchmark bench::declare() { return {"Copy ints", {}, {square(16384)}, describe_copy}; }
