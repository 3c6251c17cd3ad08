#include "../../../tests/harness/bench/program/benchmark.cuh"

namespace medians {

using namespace bench;

constexpr int radius = 3;
constexpr int middle = 24;

/// The largest shade that no more than `middle` pixels of the window lie below.
struct Median {
  const unsigned char* in;
  int side;

  __device__ int inside(int index) const { return min(max(index, 0), side - 1); }

  __device__ unsigned char operator()(std::size_t index) const {
    const int row = index / side;
    const int col = index % side;
    int median = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
      int below = 0;
      for (int y = row - radius; y <= row + radius; ++y) {
        for (int x = col - radius; x <= col + radius; ++x) {
          below += in[inside(y) * side + inside(x)] < median + bit;
        }
      }
      if (below <= middle) median += bit;
    }
    return median;
  }
};

void describe(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells();
  const auto* in = trial.input<unsigned char>("in", cells, Between<unsigned char>{0, 255});
  auto* out = trial.output<unsigned char>(
      "out", cells, [=](unsigned char* wanted) { tabulate(wanted, cells, Median{in, side}); });
  trial.call(in, out, side, side);
  trial.bytes = 2.0 * cells;
}

}  // namespace medians

bench::Benchmark bench::declare() {
  return {"Take the medians of 7 x 7 pixels", {}, {square(2048)}, medians::describe};
}
