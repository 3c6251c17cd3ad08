#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "task.hpp"

using namespace bench;

constexpr float rate = 0.125f;

struct Diffused {
  const float* in;
  int side;

  __device__ float operator()(std::size_t cell) const {
    float flow = 0;
    for (int axis = 0, stride = 1; axis < 3; ++axis, stride *= side) {
      const int place = static_cast<int>(cell) / stride % side;
      if (place > 0) flow += in[cell - stride] - in[cell];
      if (place < side - 1) flow += in[cell + stride] - in[cell];
    }
    return in[cell] + rate * flow;
  }
};

void describe_heat(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t cells = size.cells() * side;
  const float* in = trial.input<float>("in", cells, Floats());
  const auto reference = [=](float* wanted) { tabulate(wanted, cells, Diffused{in, side}); };
  float* out = trial.output<float>("out", cells, reference, 3e-6f);
  trial.call(in, out, Box{side, side, side}, rate);
  trial.bytes = 2.0 * cells * sizeof(float);
}

Benchmark bench::declare() { return {"A step of heat in a cube", {}, {cube(512)}, describe_heat}; }
