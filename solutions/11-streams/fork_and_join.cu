// Finds the edges in a picture, with its two independent stages in different streams.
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
  cudaStream_t main_stream = nullptr;
  cudaStream_t side_stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&main_stream));
  CUDA_CHECK(cudaStreamCreate(&side_stream));
  cudaEvent_t levels_done = nullptr;
  cudaEvent_t down_done = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&levels_done, cudaEventDisableTiming));
  CUDA_CHECK(cudaEventCreateWithFlags(&down_done, cudaEventDisableTiming));

  // The event comes before differ_across, so that it stands for the levels alone.
  find_levels<<<blocks, block_size, 0, main_stream>>>(image, levels, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaEventRecord(levels_done, main_stream));
  differ_across<<<blocks, block_size, 0, main_stream>>>(levels, across, n, cols);
  CUDA_CHECK(cudaGetLastError());

  // Fork.
  CUDA_CHECK(cudaStreamWaitEvent(side_stream, levels_done));
  differ_down<<<blocks, block_size, 0, side_stream>>>(levels, down, n, cols);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaEventRecord(down_done, side_stream));

  // Join. `across` needs no event, since it was computed in this stream.
  CUDA_CHECK(cudaStreamWaitEvent(main_stream, down_done));
  add_magnitudes<<<blocks, block_size, 0, main_stream>>>(across, down, edges, n);
  CUDA_CHECK(cudaGetLastError());

  // These return at once, and the work that is already queued still runs.
  CUDA_CHECK(cudaEventDestroy(levels_done));
  CUDA_CHECK(cudaEventDestroy(down_done));
  CUDA_CHECK(cudaStreamDestroy(main_stream));
  CUDA_CHECK(cudaStreamDestroy(side_stream));
}
