// Adds up each column of a tall matrix, with strips of rows of three heights.
//   ./workbook run chapters/20-training/examples/column_sums.cu --optimized -- ROWS
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../cuda_check.hpp"
#include "../../stopwatch.hpp"

constexpr int block_size = 256;
constexpr int width = 1024;

__global__ void add_strips(const float* matrix, float* sums, int rows, int cols, int strip_rows) {
  const int col = blockIdx.x * block_size + threadIdx.x;
  if (col >= cols) return;
  const int first_row = blockIdx.y * strip_rows;
  const int end_row = min(first_row + strip_rows, rows);
  float sum = 0;
  for (int row = first_row; row < end_row; ++row) sum += matrix[row * cols + col];
  atomicAdd(&sums[col], sum);
}

int main(int argc, char** argv) {
  const int rows = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 128;
  if (rows < 1 || rows > 32'768) {
    std::fprintf(stderr, "Give a number of rows from 1 to 32768.\n");
    return EXIT_FAILURE;
  }
  const std::vector<float> ones(rows * width, 1);
  float* matrix = nullptr;
  float* sums = nullptr;
  CUDA_CHECK(cudaMalloc(&matrix, ones.size() * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&sums, width * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(matrix, ones.data(), ones.size() * sizeof(float), cudaMemcpyHostToDevice));

  bool is_right = true;
  for (const int strip_rows : {1, 64, rows}) {
    const dim3 grid(width / block_size, (rows + strip_rows - 1) / strip_rows);
    const float milliseconds = milliseconds_of([&] {
      CUDA_CHECK(cudaMemset(sums, 0, width * sizeof(float)));
      add_strips<<<grid, block_size>>>(matrix, sums, rows, width, strip_rows);
    });
    std::printf("Strips of %5d: %.3f ms\n", strip_rows, milliseconds);
    std::vector<float> found(width);
    CUDA_CHECK(cudaMemcpy(found.data(), sums, width * sizeof(float), cudaMemcpyDeviceToHost));
    if (std::count(found.begin(), found.end(), rows) != width) is_right = false;
  }
  CUDA_CHECK(cudaFree(matrix));
  CUDA_CHECK(cudaFree(sums));
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
