#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct WindowMean {
  const unsigned char* picture;
  int side;

  __device__ int clamped(int place) const { return min(max(place, 0), side - 1); }

  __device__ unsigned char operator()(std::size_t index) const {
    constexpr int radius = 2;
    constexpr int pixels = (2 * radius + 1) * (2 * radius + 1);
    const int row = index / side;
    const int col = index % side;
    int sum = 0;
    for (int down = -radius; down <= radius; ++down) {
      for (int across = -radius; across <= radius; ++across) {
        sum += picture[clamped(row + down) * side + clamped(col + across)];
      }
    }
    return (sum + pixels / 2) / pixels;
  }
};

void describe_blur(Trial& trial, const Size& size) {
  using Pixel = unsigned char;
  const int side = size.side;
  const std::size_t cells = size.cells();
  const Pixel* picture = trial.input<Pixel>("picture", cells, Between<Pixel>{0, 255});
  Pixel* blurred = trial.output<Pixel>(
      "blurred", cells, [=](Pixel* wanted) { tabulate(wanted, cells, WindowMean{picture, side}); });
  trial.call(picture, blurred, side, side);
  trial.bytes = 2.0 * cells;
}

Benchmark bench::declare() { return {"Blur a picture", {}, {square(16384)}, describe_blur}; }
