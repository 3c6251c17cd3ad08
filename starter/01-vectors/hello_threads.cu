// Every thread of the grid says who it is.
// Task: chapters/01-vectors/hello_threads/task.hpp
#include "../../chapters/cuda_check.hpp"

__global__ void say_hello() {
  const int thread = threadIdx.x;
  const int block = 0;  // TODO: the index of this thread's block.
  const int index = 0;  // TODO: the index of this thread in the whole grid.
  printf("Hello from thread %d of block %d: global index %d\n", thread, block, index);
}

void hello_threads(int blocks, int threads_per_block) {
  say_hello<<<blocks, threads_per_block>>>();
  CUDA_CHECK(cudaGetLastError());
  // What a kernel prints reaches the terminal only when the host waits for it.
  CUDA_CHECK(cudaDeviceSynchronize());
}
