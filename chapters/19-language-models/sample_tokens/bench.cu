#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int cols = 131'072;
// These keep some 700 tokens of each row, and no half near 1 gives a weight close to `min_p`.
constexpr float temperature = 0.1F;
constexpr float min_p = 0.9F;

/// Chooses a token, and sets the row's draw to the middle of its share.
struct Chosen {
  const half* logits;
  float* draws;
  int rows;

  __device__ int operator()(std::size_t row) const {
    const half* cells = logits + row * cols;
    float highest = -INFINITY;
    for (int col = 0; col < cols; ++col) highest = fmaxf(highest, cells[col]);

    const int last_wanted = (row + 1) * cols / rows;
    int token = -1;
    double middle = 0;
    double total = 0;
    for (int col = 0; col < cols; ++col) {
      const float weight = expf((__half2float(cells[col]) - highest) / temperature);
      if (weight < min_p) continue;
      if (token < 0 || col <= last_wanted) {
        token = col;
        middle = total + weight / 2;
      }
      total += weight;
    }
    draws[row] = middle / total;
    return token;
  }
};

void describe_sample_tokens(Trial& trial, const Size& size) {
  const int rows = size.side;
  const half* logits = trial.input<half>("logits", size.cells() * cols, Floats());
  float* draws = trial.scratch<float>(rows);
  const auto reference = [=](int* wanted) { tabulate(wanted, rows, Chosen{logits, draws, rows}); };
  int* tokens = trial.output<int>("tokens", rows, reference);
  trial.call(logits, static_cast<const float*>(draws), tokens, rows, cols, temperature, min_p);
  trial.bytes = 1.0 * rows * cols * sizeof(half);
}

Benchmark bench::declare() {
  return {"Draw tokens", {}, {length(256).with("rows of 131072")}, describe_sample_tokens};
}
