// Blocks of 128 sort their chains by exchanging neighbours, with the longest first.
constexpr int block_size = 128;

struct Chain {
  int length;
  int index;
};

__global__ void follow(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  __shared__ Chain chains[block_size];
  const int index = blockIdx.x * block_size + threadIdx.x;
  chains[threadIdx.x] = {index < n ? lengths[index] : -1, index};
  __syncthreads();

  for (int round = 0; round < block_size; ++round) {
    const int left = 2 * threadIdx.x + round % 2;
    if (left + 1 < block_size) {
      const Chain first = chains[left];
      const Chain second = chains[left + 1];
      const bool is_in_order = first.length >= second.length;
      chains[left] = is_in_order ? first : second;
      chains[left + 1] = is_in_order ? second : first;
    }
    __syncthreads();
  }

  const Chain chain = chains[threadIdx.x];
  if (chain.length < 0) return;
  unsigned link = seeds[chain.index];
  for (int left = chain.length; left > 0; --left) link = (link ^ (link >> 16)) * 0x45d9f3bU + 1;
  ends[chain.index] = link;
}

void hash_chains(const unsigned* seeds, const int* lengths, unsigned* ends, int n) {
  follow<<<(n + block_size - 1) / block_size, block_size>>>(seeds, lengths, ends, n);
}
