#include <cuda_fp16.h>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int group_size = 128;
constexpr int weights_per_word = 8;

struct AnyWord {
  __device__ unsigned operator()(std::uint64_t bits) const { return bits; }
};

struct RowProduct {
  const unsigned* codes;
  const half* scales;
  const half* x;
  int cols;

  __device__ float operator()(std::size_t row) const {
    double sum = 0;
    for (int col = 0; col < cols; ++col) {
      const std::size_t index = row * cols + col;
      const int shift = col % weights_per_word / 2 * 4 + col % 2 * 16;
      const int code = codes[index / weights_per_word] >> shift & 15;
      sum += (code - 8) * __half2float(scales[index / group_size]) * __half2float(x[col]);
    }
    return sum;
  }
};

void describe_gemv_int4(Trial& trial, const Size& size) {
  const int side = size.side;
  const std::size_t words = size.cells() / weights_per_word;
  const std::size_t groups = size.cells() / group_size;
  const unsigned* codes = trial.input<unsigned>("codes", words, AnyWord());
  const half* scales = trial.input<half>("scales", groups, Floats());
  const half* x = trial.input<half>("x", side, Floats());
  const auto reference = [=](half* wanted) {
    tabulate(wanted, side, RowProduct{codes, scales, x, side});
  };
  // A hundredth of a typical result, which is 1.5 times the root of the number of terms.
  half* y = trial.output<half>("y", side, reference, 0.015F * sqrtf(side));
  trial.call(codes, scales, x, y, side, side);
  trial.bytes = words * sizeof(unsigned) + (groups + 2 * side) * sizeof(half);
}

Benchmark bench::declare() {
  return {
      "Multiply 4-bit weights by a vector", {}, {square(16384), square(32768)}, describe_gemv_int4};
}
