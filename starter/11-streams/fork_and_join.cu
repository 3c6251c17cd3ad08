// Finds the edges in a picture, with its two independent stages in different streams.
// Task: chapters/11-streams/fork_and_join/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void find_levels(const int* image, int* levels, int n) {
  constexpr int shades_per_level = 16;
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  levels[cell] = image[cell] / shades_per_level;
}

__global__ void differ_across(const int* levels, int* across, int n, int cols) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  const int col = cell % cols;
  across[cell] = col + 1 < cols ? levels[cell + 1] - levels[cell] : 0;
}

__global__ void differ_down(const int* levels, int* down, int n, int cols) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  down[cell] = cell + cols < n ? levels[cell + cols] - levels[cell] : 0;
}

__global__ void add_magnitudes(const int* across, const int* down, int* edges, int n) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  edges[cell] = abs(across[cell]) + abs(down[cell]);
}

void fork_and_join(const int* image, int* levels, int* across, int* down, int* edges, int rows,
                   int cols) {
  const int n = rows * cols;
  const int blocks = (n + block_size - 1) / block_size;

  // TODO: create two streams, and the events that will order them.

  // TODO: give each launch a stream, and make it wait for what it reads and for nothing else.
  find_levels<<<blocks, block_size>>>(image, levels, n);
  CUDA_CHECK(cudaGetLastError());
  differ_across<<<blocks, block_size>>>(levels, across, n, cols);
  CUDA_CHECK(cudaGetLastError());
  differ_down<<<blocks, block_size>>>(levels, down, n, cols);
  CUDA_CHECK(cudaGetLastError());
  add_magnitudes<<<blocks, block_size>>>(across, down, edges, n);
  CUDA_CHECK(cudaGetLastError());

  // TODO: destroy the streams and the events.
}
