// Two lanes share each copy of the bins, and a block takes a fixed stretch, 8 bytes at a time.
constexpr int bins = 256;
constexpr int copies = 16;
constexpr int words_per_block = 4096;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  __shared__ unsigned copy_counts[bins * copies];
  for (int slot = threadIdx.x; slot < bins * copies; slot += bins) copy_counts[slot] = 0;
  __syncthreads();

  unsigned* own_copy = copy_counts + threadIdx.x % copies;
  const int first = blockIdx.x * words_per_block;
  const int end = min(first + words_per_block, n / 8);
  for (int index = first + threadIdx.x; index < end; index += bins) {
    const unsigned long long word = reinterpret_cast<const unsigned long long*>(bytes)[index];
    for (int shift = 0; shift < 64; shift += 8) {
      atomicAdd(own_copy + (word >> shift) % bins * copies, 1);
    }
  }
  __syncthreads();

  unsigned count = 0;
  for (int copy = 0; copy < copies; ++copy) count += copy_counts[threadIdx.x * copies + copy];
  if (blockIdx.x == 0) {
    for (int index = n / 8 * 8; index < n; ++index) count += bytes[index] == threadIdx.x ? 1 : 0;
  }
  atomicAdd(&counts[threadIdx.x], count);
}

void histogram_fast(const unsigned char* bytes, unsigned* counts, int n) {
  cudaMemset(counts, 0, bins * sizeof(unsigned));
  count_bytes<<<n / 8 / words_per_block + 1, bins>>>(bytes, counts, n);
}
