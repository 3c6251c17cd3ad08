// Adds half of a layer's output to its input, in three ways, and times them.
//   ./workbook run chapters/19-language-models/examples/residual.cu [-- CELLS]
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../stopwatch.hpp"
#include "../packs.hpp"

constexpr int block_size = 256;
constexpr int cells_per_block = block_size * pack_size;

__global__ void narrow(const half* x, const half* update, float share, half* out) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  out[index] = __float2half(__half2float(x[index]) + share * __half2float(update[index]));
}

__global__ void packed(const half* x, const half* update, float share, half* out) {
  const int first = (blockIdx.x * block_size + threadIdx.x) * pack_size;
  const Pack olds = pack_at(&x[first]);
  const Pack updates = pack_at(&update[first]);
  Pack news;
  for (int cell = 0; cell < pack_size; ++cell) {
    const float sum = __half2float(olds.cells[cell]) + share * __half2float(updates.cells[cell]);
    news.cells[cell] = __float2half(sum);
  }
  pack_at(&out[first]) = news;
}

// The multiplication alone, as a framework would run it before the addition.
__global__ void scale(const half* update, float share, half* out) {
  const int first = (blockIdx.x * block_size + threadIdx.x) * pack_size;
  Pack pack = pack_at(&update[first]);
  for (half& cell : pack.cells) cell = __float2half(share * __half2float(cell));
  pack_at(&out[first]) = pack;
}

int main(int argc, char** argv) {
  const int cells = argc > 1 ? std::strtol(argv[1], nullptr, 10) : cells_per_block;
  if (cells <= 0 || cells % cells_per_block != 0) {
    std::fprintf(stderr, "The number of cells must be a multiple of %d.\n", cells_per_block);
    return EXIT_FAILURE;
  }
  const int blocks = cells / cells_per_block;
  const std::size_t bytes = cells * sizeof(half);
  std::vector<half> host(cells, __float2half(2));
  half* x = nullptr;
  half* update = nullptr;
  half* scaled = nullptr;
  half* out = nullptr;
  for (half** buffer : {&x, &update, &scaled, &out}) CUDA_CHECK(cudaMalloc(buffer, bytes));
  for (half* in : {x, update}) CUDA_CHECK(cudaMemcpy(in, host.data(), bytes, cudaMemcpyDefault));

  bool is_right = true;
  const auto time = [&](const char* name, auto launch) {
    CUDA_CHECK(cudaMemset(out, 0, bytes));
    std::printf("%-20s %6.1f us\n", name, 1000 * milliseconds_of(launch));
    CUDA_CHECK(cudaMemcpy(host.data(), out, bytes, cudaMemcpyDefault));
    for (const float cell : host) is_right = is_right && cell == 3;
  };
  time("single halves", [&] { narrow<<<cells / block_size, block_size>>>(x, update, 0.5F, out); });
  time("packs, two kernels", [&] {
    scale<<<blocks, block_size>>>(update, 0.5F, scaled);
    packed<<<blocks, block_size>>>(x, scaled, 1, out);
  });
  time("packs, fused", [&] { packed<<<blocks, block_size>>>(x, update, 0.5F, out); });

  for (half* buffer : {x, update, scaled, out}) CUDA_CHECK(cudaFree(buffer));
  std::puts(is_right ? "All results are right." : "A result is wrong.");
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
