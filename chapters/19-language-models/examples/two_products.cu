// One warp multiplies a by its own transpose, and that by a again, with no store in between. It
// also finds the largest cell in each row of the first product.
//   ./workbook run chapters/19-language-models/examples/two_products.cu
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../../cuda_check.hpp"
#include "../patches.hpp"

constexpr int rows = patch_side;
constexpr int cols = 64;

struct Problem {
  alignas(16) half a[rows][cols];
  float maxima[rows];
  float out[rows][cols];
};

__global__ void multiply_twice(Problem* problem) {
  __shared__ Tile<rows, cols> tile;
  for (int first = threadIdx.x * pack_size; first < rows * cols; first += warp_size * pack_size) {
    const int row = first / cols;
    const int col = first % cols;
    tile.start_copy(row, col, &problem->a[row][col]);
  }
  wait_for_copies();
  __syncthreads();

  Sums dots = {};
  for (int step = 0; step < cols; step += patch_side) {
    multiply_add(dots, tile.left(0, step), tile.right_from_rows(0, step));
  }

  float maxima[2] = {-INFINITY, -INFINITY};
  for (int cell = 0; cell < cells_per_lane; ++cell) {
    maxima[Sums::which_row(cell)] = fmaxf(maxima[Sums::which_row(cell)], dots.cells[cell]);
  }
  for (float& maximum : maxima) maximum = max_of_lanes<4>(maximum);
  if (threadIdx.x % 4 == 0) {
    problem->maxima[Sums::row_of(0)] = maxima[0];
    problem->maxima[Sums::row_of(2)] = maxima[1];
  }

  for (int col = 0; col < cols; col += patch_side) {
    Sums sums = {};
    multiply_add(sums, as_left(dots), tile.right_from_cols(0, col));
    for (int cell = 0; cell < cells_per_lane; ++cell) {
      problem->out[Sums::row_of(cell)][col + Sums::col_of(cell)] = sums.cells[cell];
    }
  }
}

// Small whole numbers, so that every sum is exact, even as a half.
int cell_of_a(int row, int col) { return (row * row + row * col + 3 * col) % 7 - 3; }

bool row_is_right(const Problem& problem, int row) {
  int dots[rows] = {};
  for (int other = 0; other < rows; ++other) {
    for (int col = 0; col < cols; ++col) dots[other] += cell_of_a(row, col) * cell_of_a(other, col);
  }
  for (int col = 0; col < cols; ++col) {
    int sum = 0;
    for (int other = 0; other < rows; ++other) sum += dots[other] * cell_of_a(other, col);
    if (problem.out[row][col] != sum) return false;
  }
  return problem.maxima[row] == *std::max_element(dots, dots + rows);
}

int main() {
  Problem* problem = nullptr;
  CUDA_CHECK(cudaMallocManaged(&problem, sizeof(Problem)));
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) problem->a[row][col] = __float2half(cell_of_a(row, col));
  }
  multiply_twice<<<1, warp_size>>>(problem);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  int right_rows = 0;
  for (int row = 0; row < rows; ++row) right_rows += row_is_right(*problem, row) ? 1 : 0;
  CUDA_CHECK(cudaFree(problem));
  std::printf("%d of %d rows are right.\n", right_rows, rows);
  return right_rows == rows ? EXIT_SUCCESS : EXIT_FAILURE;
}
