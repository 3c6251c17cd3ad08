#include "../../../tests/harness/bench/program/benchmark.cuh"

namespace smoothing {

using namespace bench;

constexpr int cols = 1024;
constexpr int rounds = 16;

struct Round {
  const int* cells;

  __device__ int operator()(std::size_t index) const {
    const int col = index % cols;
    return (cells[index - (col > 0)] + 2 * cells[index] + cells[index + (col < cols - 1)]) / 4;
  }
};

void describe(Trial& trial, const Size& size) {
  const int cells = size.side;
  const int* in = trial.input<int>("in", cells, Between<int>{0, 1 << 28});
  int* between = trial.scratch<int>(cells);
  int* out = trial.output<int>("out", cells, [=](int* wanted) {
    for (int round = 0; round < rounds; round += 2) {
      tabulate(between, cells, Round{round == 0 ? in : wanted});
      tabulate(wanted, cells, Round{between});
    }
  });
  trial.call(in, out, cells / cols, cols, rounds);
  trial.bytes = 2.0 * cells * sizeof(int);
}

}  // namespace smoothing

bench::Benchmark bench::declare() {
  return {"Smooth rows of 1,024 ints 16 times", {}, {length(1 << 25)}, smoothing::describe};
}
