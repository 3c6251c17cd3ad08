// Multiplies a matrix of 4-bit weights by a vector. A warp has several rows, which share its loads
// of the vector, and weights become halves two at a time, with no conversion.
// Task: chapters/19-language-models/gemv_int4/task.hpp
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int group_size = 128;
constexpr int weights_per_word = 8;
constexpr int words_per_load = 4;
constexpr int weights_per_load = words_per_load * weights_per_word;
constexpr int rows_per_warp = 4;

struct alignas(words_per_load * sizeof(unsigned)) Words {
  unsigned words[words_per_load];
};

__global__ void multiply(const unsigned* codes, const half* scales, const half* x, half* y,
                         int rows, int cols) {
  // TODO: stride along the warp's rows. Load the codes and scale of each, and x once for all.
  // TODO: unpack the codes, multiply them by x, and add the scaled result to the row's sum.
  // TODO: add up the lanes, and store the rows that exist.
}

void gemv_int4(const unsigned* codes, const half* scales, const half* x, half* y, int rows,
               int cols) {
  // TODO: launch a warp for every few rows, and check the launch.
}
