// Finds the k largest values by radix select: histograms narrow down the key of the k-th, a digit
// at a time. The keys from that one up are then collected and put in order.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

using Key = unsigned long long;

constexpr int key_bits = 64;
constexpr int digit_bits = 8;
constexpr int bins = 1 << digit_bits;
constexpr int largest_k = 256;
constexpr int block_size = 256;
constexpr int most_blocks = 1024;

// It starts as all zeros.
struct Search {
  Key threshold;  // The digits of the k-th key that are known, followed by zeros.
  int above;      // How many keys have greater digits in those places.
  bool is_done;   // Exactly k keys are at or above the threshold.
  int counts[bins];
  int winner_count;
  Key winners[largest_k];
};

// A better candidate has a larger key, and no two keys are equal.
__device__ Key key_of(float value, int index) {
  constexpr unsigned sign = 0x80000000;
  const unsigned bits = __float_as_uint(value == 0 ? 0.0F : value);  // -0 must tie with 0.
  const unsigned ordered = (bits & sign) != 0 ? ~bits : bits | sign;
  return static_cast<Key>(ordered) << 32 | ~static_cast<unsigned>(index);
}

__device__ int index_of(Key key) { return ~static_cast<unsigned>(key); }

// Counts the digit at `shift`, in the keys whose higher digits are those of the threshold.
__global__ void count_digits(const float* values, int n, Search* search, int shift) {
  __shared__ int block_counts[bins];
  if (search->is_done) return;
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) block_counts[bin] = 0;
  __syncthreads();

  const Key known = search->threshold >> shift;
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < n; index += stride) {
    const Key digits = key_of(values[index], index) >> shift;
    if (digits / bins == known / bins) atomicAdd(&block_counts[digits % bins], 1);
  }
  __syncthreads();

  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) {
    if (block_counts[bin] > 0) atomicAdd(&search->counts[bin], block_counts[bin]);
  }
}

// One block, with a thread for each bin. The bin that holds the k-th key gives the next digit.
__global__ void choose_digit(Search* search, int k, int shift) {
  __shared__ int counts[bins];
  const int bin = threadIdx.x;
  int above = search->above;
  counts[bin] = search->counts[bin];
  search->counts[bin] = 0;
  __syncthreads();

  for (int higher = bin + 1; higher < bins; ++higher) above += counts[higher];
  if (above < k && k <= above + counts[bin]) {
    search->threshold |= static_cast<Key>(bin) << shift;
    search->above = above;
    search->is_done = above + counts[bin] == k;
  }
}

__global__ void collect_winners(const float* values, int n, Search* search) {
  const Key threshold = search->threshold;
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < n; index += stride) {
    const Key key = key_of(values[index], index);
    if (key >= threshold) search->winners[atomicAdd(&search->winner_count, 1)] = key;
  }
}

// One block, with a thread for each winner. Its place is the number of winners that beat it.
__global__ void order_winners(const Search* search, int* indices, int k) {
  const Key key = search->winners[threadIdx.x];
  int place = 0;
  for (int other = 0; other < k; ++other) {
    if (search->winners[other] > key) ++place;
  }
  indices[place] = index_of(key);
}

void top_k(const float* values, int* indices, int n, int k) {
  Search* search = nullptr;
  CUDA_CHECK(cudaMalloc(&search, sizeof(Search)));
  CUDA_CHECK(cudaMemset(search, 0, sizeof(Search)));
  const int blocks = std::min((n + block_size - 1) / block_size, most_blocks);
  for (int shift = key_bits - digit_bits; shift >= 0; shift -= digit_bits) {
    count_digits<<<blocks, block_size>>>(values, n, search, shift);
    CUDA_CHECK(cudaGetLastError());
    choose_digit<<<1, bins>>>(search, k, shift);
    CUDA_CHECK(cudaGetLastError());
  }
  collect_winners<<<blocks, block_size>>>(values, n, search);
  CUDA_CHECK(cudaGetLastError());
  order_winners<<<1, k>>>(search, indices, k);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(search));
}
