// Multiplies a matrix of 4-bit weights by a vector. A warp has several rows, which share its loads
// of the vector, and weights become halves two at a time, with no conversion.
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

// The codes of the columns `2 * pair` and `2 * pair + 1` of a word, less 8.
__device__ half2 unpack_pair(unsigned word, int pair) {
  constexpr unsigned two_codes = 0x000f000f;
  constexpr unsigned twice_1024 = 0x64006400;  // From 1,024 on, a half's last bit counts 1.
  // (shifted & two_codes) | twice_1024, for which the compiler would take two instructions.
  unsigned bits;
  asm("lop3.b32 %0, %1, %2, %3, 0xea;"
      : "=r"(bits)
      : "r"(word >> (4 * pair)), "n"(two_codes), "n"(twice_1024));
  half2 biased;
  memcpy(static_cast<void*>(&biased), &bits, sizeof bits);
  return __hsub2(biased, __float2half2_rn(1024 + 8));
}

// The dot product of 32 codes and 32 cells of x. Each of the two sums in halves has 16 terms.
__device__ float dot(const Words& codes, const Pack* x) {
  half2 sums = __float2half2_rn(0);
  for (int word = 0; word < words_per_load; ++word) {
    for (int pair = 0; pair < weights_per_word / 2; ++pair) {
      const half2 cells = __halves2half2(x[word].cells[2 * pair], x[word].cells[2 * pair + 1]);
      sums = __hfma2(unpack_pair(codes.words[word], pair), cells, sums);
    }
  }
  return __low2float(sums) + __high2float(sums);
}

// A block is one warp.
__global__ void multiply(const unsigned* codes, const half* scales, const half* x, half* y,
                         int rows, int cols) {
  const int lane = threadIdx.x;
  const int first_row = blockIdx.x * rows_per_warp;
  const int words_per_row = cols / weights_per_word;
  const int groups_per_row = cols / group_size;

  float sums[rows_per_warp] = {};
  for (int col = lane * weights_per_load; col < cols; col += warp_size * weights_per_load) {
    Words loaded[rows_per_warp];
    half loaded_scales[rows_per_warp];
#pragma unroll
    for (int step = 0; step < rows_per_warp; ++step) {
      const int row = min(first_row + step, rows - 1);  // A row too many repeats the last.
      const unsigned* first_word = &codes[row * words_per_row + col / weights_per_word];
      loaded[step] = *reinterpret_cast<const Words*>(first_word);
      loaded_scales[step] = scales[row * groups_per_row + col / group_size];
    }
    Pack cells[words_per_load];
    for (int word = 0; word < words_per_load; ++word) {
      cells[word] = pack_at(&x[col + word * weights_per_word]);
    }
#pragma unroll
    for (int step = 0; step < rows_per_warp; ++step) {
      sums[step] += __half2float(loaded_scales[step]) * dot(loaded[step], cells);
    }
  }

#pragma unroll
  for (int step = 0; step < rows_per_warp; ++step) {
    const float sum = sum_of_lanes(sums[step]);
    if (lane == 0 && first_row + step < rows) y[first_row + step] = __float2half(sum);
  }
}

void gemv_int4(const unsigned* codes, const half* scales, const half* x, half* y, int rows,
               int cols) {
  const int blocks = (rows + rows_per_warp - 1) / rows_per_warp;
  multiply<<<blocks, warp_size>>>(codes, scales, x, y, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
