#include <climits>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct IntSum {
  const int* a;
  const int* b;
  __device__ int operator()(std::size_t index) const { return a[index] + b[index]; }
};

/// The side is a power of two, so an odd factor shuffles the rows.
template <class Cell>
struct ShuffledRow {
  Cell* pool;
  std::size_t side;
  __device__ Cell* operator()(std::size_t row) const { return pool + row * 7919 % side * side; }
};

template <class Cell>
Cell* const* table_of(Trial& trial, Cell* pool, std::size_t side) {
  Cell** table = trial.scratch<Cell*>(side);
  tabulate(table, side, ShuffledRow<Cell>{pool, side});
  return table;
}

void describe_tables(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const Between<int> terms{-INT_MAX / 2, INT_MAX / 2};
  const int* a = trial.input<int>("rows_of_a", cells, terms);
  const int* b = trial.input<int>("rows_of_b", cells, terms);
  int* c = trial.output<int>("rows_of_c", cells,
                             [=](int* wanted) { tabulate(wanted, cells, IntSum{a, b}); });
  trial.call(table_of(trial, a, side), table_of(trial, b, side), table_of(trial, c, side), side,
             side);
  trial.bytes = 3.0 * cells * sizeof(int);
}

Benchmark bench::declare() {
  return {"Add ints in tables of rows", {}, {square(16384)}, describe_tables};
}
