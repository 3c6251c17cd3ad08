// Up to 1,024 blocks stride over pairs, and every warp adds its own sum to the total.
#include <algorithm>

constexpr int block_size = 256;
constexpr int most_blocks = 1024;

__global__ void add_pairs(const int* values, long long* total, int n) {
  const int first = blockIdx.x * block_size + threadIdx.x;
  long long sum = first == 0 && n % 2 == 1 ? values[n - 1] : 0;
  for (int pair = first; pair < n / 2; pair += gridDim.x * block_size) {
    const int2 two = reinterpret_cast<const int2*>(values)[pair];
    sum += static_cast<long long>(two.x) + two.y;
  }
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(reinterpret_cast<unsigned long long*>(total), sum);
}

void reduce_fast(const int* values, long long* total, int n) {
  cudaMemset(total, 0, sizeof(long long));
  const int blocks = std::min(n / (2 * block_size) + 1, most_blocks);
  add_pairs<<<blocks, block_size>>>(values, total, n);
}
