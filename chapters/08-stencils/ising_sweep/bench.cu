#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "../random_bits.hpp"

using namespace bench;

constexpr unsigned seed = 7;
constexpr unsigned sweep = 3;
// Those of the critical temperature.
constexpr unsigned chance_4 = 737'000'000;
constexpr unsigned chance_8 = 126'000'000;

struct Spin {
  __device__ int operator()(std::uint64_t bits) const { return bits >> 63 != 0 ? 1 : -1; }
};

/// The lattice after the cells of one colour have been updated.
struct HalfSweep {
  const int* spins;
  int side;
  int colour;

  __device__ int at(int row, int col) const {
    return spins[(row + side) % side * side + (col + side) % side];
  }

  __device__ int operator()(std::size_t index) const {
    const int row = index / side;
    const int col = index % side;
    const int spin = spins[index];
    if ((row + col) % 2 != colour) return spin;
    const int cost =
        2 * spin * (at(row - 1, col) + at(row + 1, col) + at(row, col - 1) + at(row, col + 1));
    const bool flips =
        cost <= 0 || random_bits(seed, sweep, index) < (cost == 4 ? chance_4 : chance_8);
    return flips ? -spin : spin;
  }
};

void describe_sweep(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const int* start = trial.input<int>("start", cells, Spin());
  int* halfway = trial.scratch<int>(cells);
  int* spins = trial.in_place<int>("spins", start, cells, [=](int* wanted) {
    tabulate(halfway, cells, HalfSweep{start, side, 0});
    tabulate(wanted, cells, HalfSweep{halfway, side, 1});
  });
  trial.call(spins, side, side, seed, sweep, chance_4, chance_8);
  trial.bytes = 2.0 * cells * sizeof(int);
}

Benchmark bench::declare() {
  return {"Sweep an Ising lattice", {}, {square(8192)}, describe_sweep};
}
