// Trains a network with your train_step to tell three spirals apart, and plots its loss.
//   ./workbook run chapters/20-training/examples/spirals.cu --optimized -- LEARNING_RATE
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../../starter/20-training/train_step.cu"
#include "../../cuda_check.hpp"

// Your file's names are in scope here, and this keeps those below from clashing with them.
namespace spirals {

constexpr Network network = {/*features=*/3, /*hidden=*/32, /*classes=*/3};
constexpr int points_per_arm = 32;
constexpr int steps = 64;

struct Examples {
  std::vector<float> x;
  std::vector<int> labels;
};

// A point's third feature is always 1, so the third row of w1 acts as a bias.
Examples arms() {
  Examples examples;
  for (int arm = 0; arm < network.classes; ++arm) {
    for (int point = 1; point <= points_per_arm; ++point) {
      const float radius = 0.2F + 1.8F * point / points_per_arm;
      const float angle = 2.0944F * arm + 2.5F * radius;  // The arms are a third of a turn apart.
      examples.x.insert(examples.x.end(), {radius * std::cos(angle), radius * std::sin(angle), 1});
      examples.labels.push_back(arm);
    }
  }
  return examples;
}

// Random weights make the hidden values differ. Those of w2 are small, so the first guess is even.
std::vector<float> first_values() {
  std::vector<float> values;
  const auto add = [&](int count, double low, double high) {
    for (int index = 0; index < count; ++index) values.push_back(low + (high - low) * drand48());
  };
  srand48(1);
  add(network.features * network.hidden, -1, 1);
  add(network.hidden, 1, 1);
  add(network.hidden, 0, 0);
  add(network.hidden * network.classes, -0.01, 0.01);
  return values;
}

template <class T>
T* uploaded(const std::vector<T>& cells) {
  T* copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, cells.size() * sizeof(T)));
  CUDA_CHECK(cudaMemcpy(copy, cells.data(), cells.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

// A column for each step. A loss that is above the top line, or NaN, is drawn on that line.
void plot(const std::vector<float>& losses) {
  constexpr int top_line = 12;
  constexpr float loss_per_line = 0.1F;
  std::puts("loss");
  for (int line = top_line; line >= 0; --line) {
    std::printf("%4.1f |", line * loss_per_line);
    int drawn = 0;
    for (int step = 1; step <= steps; ++step) {
      if (std::fmin(std::round(losses[step - 1] / loss_per_line), top_line) != line) continue;
      std::printf("%*c", step - drawn, '*');
      drawn = step;
    }
    std::putchar('\n');
  }
  std::printf("     +");
  for (int step = 1; step <= steps; ++step) std::putchar('-');
  std::printf("\n      step 1%*d\n", steps - 6, steps);
}

int train(float learning_rate) {
  const Examples examples = arms();
  float* x = uploaded(examples.x);
  int* labels = uploaded(examples.labels);
  const Batch batch = {x, labels, static_cast<int>(examples.labels.size())};
  const std::vector<float> values = first_values();
  const std::vector<float> zeros(values.size());
  const Parameters parameters = {uploaded(values), uploaded(zeros), uploaded(zeros)};
  const AdamSettings settings = {learning_rate, 0.9F, 0.99F, 1e-8F, 0.01F};

  std::vector<float> losses;
  for (int step = 1; step <= steps; ++step) {
    losses.push_back(train_step(network, parameters, batch, settings, step));
  }
  for (float* array : {x, parameters.values, parameters.means, parameters.squares}) {
    CUDA_CHECK(cudaFree(array));
  }
  CUDA_CHECK(cudaFree(labels));

  plot(losses);
  std::printf("The loss went from %.2f to %.2f\n", losses.front(), losses.back());
  if (losses.back() < losses.front()) return EXIT_SUCCESS;
  std::fprintf(stderr, "It did not fall. Does your train_step pass? Is the rate too high?\n");
  return EXIT_FAILURE;
}

}  // namespace spirals

int main(int argc, char** argv) {
  const float learning_rate = argc > 1 ? std::strtof(argv[1], nullptr) : 0.02F;
  if (learning_rate > 0 && learning_rate <= 1) return spirals::train(learning_rate);
  std::fprintf(stderr, "Give a learning rate above 0 and up to 1, such as 0.02.\n");
  return EXIT_FAILURE;
}
