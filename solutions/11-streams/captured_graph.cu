// Runs many steps of a cellular automaton by replaying a graph of a few.
#include <utility>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
// Even, so that a replay ends in the buffer where the next one starts, and needs no copy.
constexpr int steps_per_graph = 20;

__global__ void advance_cells(const unsigned* before, unsigned* after, int n) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  const int left = cell > 0 ? cell - 1 : n - 1;
  const int right = cell + 1 < n ? cell + 1 : 0;
  after[cell] = before[left] ^ (before[cell] | before[right]);
}

// The steps go back and forth between the two buffers, and the result ends up in `cells`.
void queue_steps(unsigned* cells, unsigned* spare, int n, int steps, cudaStream_t stream) {
  const int blocks = (n + block_size - 1) / block_size;
  unsigned* before = cells;
  unsigned* after = spare;
  for (int step = 0; step < steps; ++step) {
    advance_cells<<<blocks, block_size, 0, stream>>>(before, after, n);
    CUDA_CHECK(cudaGetLastError());
    std::swap(before, after);
  }
  if (before == cells) return;
  const size_t bytes = n * sizeof(unsigned);
  CUDA_CHECK(cudaMemcpyAsync(cells, before, bytes, cudaMemcpyDeviceToDevice, stream));
}

void captured_graph(unsigned* cells, int n, int steps) {
  unsigned* spare = nullptr;
  CUDA_CHECK(cudaMalloc(&spare, n * sizeof(unsigned)));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));

  // Nothing runs here: the launches become nodes, each with the pointers that it was given.
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue_steps(cells, spare, n, steps_per_graph, stream);
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t executable = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&executable, graph));

  for (int replay = 0; replay < steps / steps_per_graph; ++replay) {
    CUDA_CHECK(cudaGraphLaunch(executable, stream));
  }
  queue_steps(cells, spare, n, steps % steps_per_graph, stream);

  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaGraphExecDestroy(executable));
  CUDA_CHECK(cudaGraphDestroy(graph));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(spare));
}
