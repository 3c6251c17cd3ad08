#include <climits>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// The side is a power of two, so an odd factor gives every length below it once.
struct RowLength {
  std::size_t side;
  __device__ int operator()(std::size_t row) const { return row * 7919 % side; }
};

struct RowStart {
  const int* pool;
  std::size_t side;
  __device__ const int* operator()(std::size_t row) const {
    return RowLength{side}(row) == 0 ? nullptr : pool + row * side;
  }
};

struct RowSum {
  const int* pool;
  std::size_t side;

  __device__ long long operator()(std::size_t row) const {
    const int length = RowLength{side}(row);
    long long sum = 0;
    for (int col = 0; col < length; ++col) sum += pool[row * side + col];
    return sum;
  }
};

void describe_jagged(Trial& trial, const Size& size) {
  const std::size_t side = size.side;
  const int* pool = trial.input<int>("rows", size.cells(), Between<int>{INT_MIN, INT_MAX});
  const int** table = trial.scratch<const int*>(side);
  int* lengths = trial.scratch<int>(side);
  tabulate(table, side, RowStart{pool, side});
  tabulate(lengths, side, RowLength{side});
  long long* sums = trial.output<long long>(
      "sums", side, [=](long long* wanted) { tabulate(wanted, side, RowSum{pool, side}); });
  trial.call(table, lengths, sums, size.side);
  trial.bytes = 0.5 * side * (side - 1) * sizeof(int);
}

Benchmark bench::declare() {
  return {"Sum jagged rows that half fill a matrix", {}, {square(16384)}, describe_jagged};
}
