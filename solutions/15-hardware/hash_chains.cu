// Follows chains of hashes. Each block sorts its chains by length, so that the lanes of a warp
// finish at nearly the same time.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__device__ unsigned next_link(unsigned link) {
  link = (link ^ (link >> 16)) * 0x45d9f3bU;
  return link + 1;
}

__global__ void follow(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  const int thread = threadIdx.x;
  const int first = blockIdx.x * block_size;

  // The thread's number breaks ties, so no two keys are equal. Chains past the end count as empty.
  __shared__ int keys[block_size];
  const int own_length = first + thread < n ? lengths[first + thread] : 0;
  const int own_key = own_length * block_size + thread;
  keys[thread] = own_key;
  __syncthreads();

  // A key's place in sorted order is the number of keys that are smaller.
  int rank = 0;
  for (const int key : keys) rank += key < own_key;
  __shared__ int chains[block_size];
  chains[rank] = first + thread;
  __syncthreads();

  const int chain = chains[thread];
  if (chain >= n) return;
  const int length = lengths[chain];
  unsigned link = seeds[chain];
  for (int step = 0; step < length; ++step) link = next_link(link);
  ends[chain] = link;
}

void hash_chains(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  const int blocks = (n + block_size - 1) / block_size;
  follow<<<blocks, block_size>>>(seeds, lengths, ends, n);
  CUDA_CHECK(cudaGetLastError());
}
