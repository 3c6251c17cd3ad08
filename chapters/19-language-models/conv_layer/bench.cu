#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "task.hpp"

using namespace bench;

constexpr int images = 32;
constexpr int channels = 256;
constexpr int filters = 256;
constexpr int taps = 9;

struct Convolved {
  const half* in;
  const half* weights;
  const half* bias;
  int side;

  __device__ float operator()(std::size_t index) const {
    const int filter = index % filters;
    const int pixel = index / filters;
    float sum = bias[filter];
    for (int tap = 0; tap < taps; ++tap) {
      const int down = tap / 3 - 1;
      const int across = tap % 3 - 1;
      const int row = pixel / side % side + down;
      const int col = pixel % side + across;
      if (row < 0 || row >= side || col < 0 || col >= side) continue;
      const half* cells = in + (pixel + down * side + across) * channels;
      const half* factors = weights + (filter * taps + tap) * channels;
      for (int channel = 0; channel < channels; ++channel) {
        sum += __half2float(cells[channel]) * __half2float(factors[channel]);
      }
    }
    return fmaxf(sum, 0);
  }
};

void describe_conv_layer(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t pixels = images * size.cells();
  const half* in = trial.input<half>("in", pixels * channels, Floats());
  const half* weights = trial.input<half>("weights", filters * taps * channels, Floats());
  const half* bias = trial.input<half>("bias", filters, Floats());
  const auto reference = [=](half* wanted) {
    tabulate(wanted, pixels * filters, Convolved{in, weights, bias, side});
  };
  // Sums stay below 128, where a rounding to half before the bias is off by up to 1 / 32.
  half* out = trial.output<half>("out", pixels * filters, reference, 0.04F);
  trial.call(in, weights, bias, out, LayerSizes{images, side, side, channels, filters});
  trial.flops = 2.0 * pixels * filters * taps * channels;
}

Benchmark bench::declare() {
  return {"A convolution layer",
          {},
          {square(56).with("32 images, 256 channels and filters")},
          describe_conv_layer};
}
