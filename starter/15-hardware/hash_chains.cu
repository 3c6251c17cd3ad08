// Follows chains of hashes. Each block sorts its chains by length, so that the lanes of a warp
// finish at nearly the same time.
// Task: chapters/15-hardware/hash_chains/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__device__ unsigned next_link(unsigned link) {
  link = (link ^ (link >> 16)) * 0x45d9f3bU;
  return link + 1;
}

__global__ void follow(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  // TODO: first let each thread follow the chain with its own index, and read the budget's figure.
  // TODO: then sort the block's chains by length, and let thread t follow the one in place t.
}

void hash_chains(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  const int blocks = (n + block_size - 1) / block_size;
  follow<<<blocks, block_size>>>(seeds, lengths, ends, n);
  CUDA_CHECK(cudaGetLastError());
}
