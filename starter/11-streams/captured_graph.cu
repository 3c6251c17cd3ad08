// Runs many steps of a cellular automaton by replaying a graph of a few.
// Task: chapters/11-streams/captured_graph/task.hpp
#include <utility>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void advance_cells(const unsigned* before, unsigned* after, int n) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  const int left = cell > 0 ? cell - 1 : n - 1;
  const int right = cell + 1 < n ? cell + 1 : 0;
  after[cell] = before[left] ^ (before[cell] | before[right]);
}

// The steps go back and forth between the two buffers, and the result ends up in `cells`.
// TODO: put all of this in a stream that the caller names.
void queue_steps(unsigned* cells, unsigned* spare, int n, int steps) {
  const int blocks = (n + block_size - 1) / block_size;
  unsigned* before = cells;
  unsigned* after = spare;
  for (int step = 0; step < steps; ++step) {
    advance_cells<<<blocks, block_size>>>(before, after, n);
    CUDA_CHECK(cudaGetLastError());
    std::swap(before, after);
  }
  if (before == cells) return;
  CUDA_CHECK(cudaMemcpy(cells, before, n * sizeof(unsigned), cudaMemcpyDeviceToDevice));
}

void captured_graph(unsigned* cells, int n, int steps) {
  unsigned* spare = nullptr;
  CUDA_CHECK(cudaMalloc(&spare, n * sizeof(unsigned)));

  // TODO: capture a few steps into a graph, and instantiate it.

  // TODO: do most of the steps by launching that graph, and only the rest like this.
  queue_steps(cells, spare, n, steps);

  // TODO: wait, and destroy what you created.
  CUDA_CHECK(cudaFree(spare));
}
