// No global atomic at all: each warp counts in bins of its own, each block stores their sums, and
// a second kernel adds those up.
constexpr int warps = 4;
constexpr int bytes_per_block = 16'384;

__global__ void count_span(const unsigned char* bytes, unsigned* partial, int n) {
  __shared__ unsigned warp_counts[warps][256];
  unsigned* own = warp_counts[threadIdx.x / 32];
  for (int bin = threadIdx.x % 32; bin < 256; bin += 32) own[bin] = 0;
  __syncwarp();
  const int first = blockIdx.x * bytes_per_block;
  const int end = min(first + bytes_per_block, n);
  for (int at = first + threadIdx.x; at < end; at += blockDim.x) atomicInc(own + bytes[at], ~0u);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) {
    unsigned sum = 0;
    for (const auto& counts : warp_counts) sum += counts[bin];
    partial[blockIdx.x * 256 + bin] = sum;
  }
}

__global__ void merge(const unsigned* partial, unsigned* counts, int blocks) {
  unsigned sum = 0;
  for (int block = 0; block < blocks; ++block) sum += partial[block * 256 + threadIdx.x];
  counts[threadIdx.x] = sum;
}

void histogram_shared(const unsigned char* bytes, unsigned* counts, int n) {
  const int blocks = (n - 1) / bytes_per_block + 1;
  unsigned* partial = nullptr;
  cudaMalloc(&partial, sizeof(unsigned) * 256 * blocks);
  count_span<<<blocks, 32 * warps>>>(bytes, partial, n);
  merge<<<1, 256>>>(partial, counts, blocks);
  cudaFree(partial);
}
