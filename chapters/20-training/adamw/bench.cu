#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "../optimizer.hpp"

using namespace bench;

constexpr AdamSettings settings = {0.01f, 0.9f, 0.999f, 1e-8f, 0.1f};
constexpr int step = 1000;

/// From 1 to 3.
struct Squares {
  __device__ float operator()(std::uint64_t bits) const { return Floats()(bits) + 2; }
};

/// The running mean of the gradient, or of its square.
struct Running {
  const float* old;
  const float* gradients;
  float beta;
  bool is_square;

  __device__ float operator()(std::size_t index) const {
    const float gradient = gradients[index];
    return beta * old[index] + (1 - beta) * (is_square ? gradient * gradient : gradient);
  }
};

struct Updated {
  const float* values;
  Running means;
  Running squares;
  AdamSettings settings;

  __device__ float operator()(std::size_t index) const {
    const float mean = means(index) / (1 - powf(means.beta, step));
    const float root = sqrtf(squares(index) / (1 - powf(squares.beta, step)));
    const float change = mean / (root + settings.epsilon) + settings.weight_decay * values[index];
    return values[index] - settings.learning_rate * change;
  }
};

void describe_update(Trial& trial, const Size& size) {
  const int n = size.side;
  const float* gradients = trial.input<float>("gradients", n, Floats());
  const float* values = trial.input<float>("old values", n, Floats());
  const Running means = {trial.input<float>("old means", n, Floats()), gradients, settings.beta1,
                         false};
  const Running squares = {trial.input<float>("old squares", n, Squares()), gradients,
                           settings.beta2, true};
  const auto array = [&](const char* name, const float* old, auto rule) {
    return trial.in_place<float>(name, old, n, [=](float* all) { tabulate(all, n, rule); }, 3e-6f);
  };
  const Parameters parameters = {array("values", values, Updated{values, means, squares, settings}),
                                 array("means", means.old, means),
                                 array("squares", squares.old, squares)};
  trial.call(parameters, gradients, n, settings, step);
  trial.bytes = 7.0 * n * sizeof(float);
}

Benchmark bench::declare() { return {"An AdamW update", {}, {length(1 << 26)}, describe_update}; }
