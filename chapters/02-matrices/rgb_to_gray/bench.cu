#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct GrayLevel {
  const unsigned char* rgb;

  __device__ unsigned char operator()(std::size_t index) const {
    const unsigned char* pixel = rgb + 3 * index;
    return (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) / 256;
  }
};

void describe_image(Trial& trial, const Size& size) {
  using Byte = unsigned char;
  const std::size_t pixels = size.cells();
  const Byte* rgb = trial.input<Byte>("rgb", 3 * pixels, Between<Byte>{0, 255});
  Byte* gray = trial.output<Byte>("gray", pixels,
                                  [=](Byte* wanted) { tabulate(wanted, pixels, GrayLevel{rgb}); });
  trial.call(rgb, gray, size.side, size.side);
  trial.bytes = 4.0 * pixels;
}

Benchmark bench::declare() { return {"Turn an image gray", {}, {square(16384)}, describe_image}; }
