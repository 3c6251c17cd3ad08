#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <cfloat>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr float alpha = 0.7f;

struct ScaleAndAdd {
  __host__ __device__ float operator()(float x, float y) const { return alpha * x + y; }
};

struct Updated {
  const float* x;
  const float* y;
  __device__ float operator()(std::size_t index) const { return alpha * x[index] + y[index]; }
};

void describe_saxpy(Trial& trial, const Size& size) {
  const int n = size.side;
  const float* x = trial.input<float>("x", n, Floats());
  const float* first_y = trial.input<float>("first_y", n, Floats());
  // Results are below 2, and the product may be rounded or not.
  float* y = trial.in_place<float>(
      "y", first_y, n, [=](float* wanted) { tabulate(wanted, n, Updated{x, first_y}); },
      2 * FLT_EPSILON);
  trial.call(alpha, x, y, n);
  trial.bytes = 3.0 * n * sizeof(float);
  trial.library = [=] {
    thrust::transform(thrust::cuda::par_nosync, x, x + n, y, y, ScaleAndAdd());
  };
}

Benchmark bench::declare() {
  return {"Scale and add floats", {"thrust::transform", ""}, {length(1 << 28)}, describe_saxpy};
}
