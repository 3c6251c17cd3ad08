// Small kernels whose PTX and machine code the lesson reads.
//   ./workbook run chapters/15-hardware/examples/inside.cu
#include <cstdio>
#include <initializer_list>

#include "../../cuda_check.hpp"

constexpr int block_size = 256;
constexpr int base = 10;

extern "C" __global__ void triple(int* values, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) values[index] = 3 * values[index] + 1;
}

// Both of these find how often a number's commonest digit occurs in it.
extern "C" __global__ void tally_by_index(const int* values, int* most) {
  int counts[base] = {};
  for (int left = values[threadIdx.x]; left > 0; left /= base) ++counts[left % base];

  int largest = 0;
  for (const int count : counts) largest = max(largest, count);
  most[threadIdx.x] = largest;
}

extern "C" __global__ void tally_by_comparing(const int* values, int* most) {
  int counts[base] = {};
  for (int left = values[threadIdx.x]; left > 0; left /= base) {
#pragma unroll
    for (int digit = 0; digit < base; ++digit) counts[digit] += left % base == digit;
  }

  int largest = 0;
  for (const int count : counts) largest = max(largest, count);
  most[threadIdx.x] = largest;
}

extern "C" __global__ void reverse(int* values, int n) {
  extern __shared__ int staged[];
  for (int slot = threadIdx.x; slot < n; slot += blockDim.x) staged[slot] = values[slot];
  __syncthreads();
  for (int slot = threadIdx.x; slot < n; slot += blockDim.x) values[slot] = staged[n - 1 - slot];
}

int first_of(const int* values) {
  CUDA_CHECK(cudaGetLastError());
  int first = 0;
  CUDA_CHECK(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
  return first;
}

void print_what_fits() {
  int device = 0;
  int multiprocessors = 0;
  int blocks = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, triple, block_size, 0));
  std::printf("Multiprocessors: %d\nBlocks on each: %d\n", multiprocessors, blocks);
}

int main() {
  print_what_fits();

  constexpr int n = 15'000;
  static int numbers[n];
  for (int index = 0; index < n; ++index) numbers[index] = index;
  int* values = nullptr;
  int* most = nullptr;
  CUDA_CHECK(cudaMalloc(&values, sizeof numbers));
  CUDA_CHECK(cudaMalloc(&most, block_size * sizeof(int)));
  CUDA_CHECK(cudaMemcpy(values, numbers, sizeof numbers, cudaMemcpyHostToDevice));

  const int bytes = n * sizeof(int);
  CUDA_CHECK(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  reverse<<<1, block_size, bytes>>>(values, n);
  bool right = first_of(values) == 14'999;

  triple<<<(n + block_size - 1) / block_size, block_size>>>(values, n);
  right = right && first_of(values) == 44'998;
  for (const auto tally : {tally_by_index, tally_by_comparing}) {
    CUDA_CHECK(cudaMemset(most, 0, sizeof(int)));
    tally<<<1, block_size>>>(values, most);
    right = right && first_of(most) == 2;
  }

  CUDA_CHECK(cudaFree(values));
  CUDA_CHECK(cudaFree(most));
  return right ? 0 : 1;
}
