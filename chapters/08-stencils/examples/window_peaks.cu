// Finds the largest value within a radius of each element, directly and through shared memory.
#include <climits>
#include <cstdio>
#include <vector>

#include "../../cuda_check.hpp"

constexpr int block_size = 256;
constexpr int radius = 8;

__device__ int value_or_identity(const int* values, int index, int n) {
  return index >= 0 && index < n ? values[index] : INT_MIN;
}

__global__ void peaks_directly(const int* values, int* peaks, int n) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  if (index >= n) return;
  int peak = INT_MIN;
  for (int step = -radius; step <= radius; ++step) {
    peak = max(peak, value_or_identity(values, index + step, n));
  }
  peaks[index] = peak;
}

__global__ void peaks_staged(const int* values, int* peaks, int n) {
  __shared__ int staged[block_size + 2 * radius];
  const int first = blockIdx.x * block_size;

  // Slot 0 holds the element that lies a radius before the block's first.
  for (int slot = threadIdx.x; slot < block_size + 2 * radius; slot += block_size) {
    staged[slot] = value_or_identity(values, first + slot - radius, n);
  }
  __syncthreads();

  const int index = first + threadIdx.x;
  if (index >= n) return;
  int peak = INT_MIN;
  for (int step = 0; step <= 2 * radius; ++step) peak = max(peak, staged[threadIdx.x + step]);
  peaks[index] = peak;
}

int main() {
  constexpr int n = 4096;
  constexpr size_t bytes = n * sizeof(int);
  std::vector<int> values(n);
  for (int index = 0; index < n; ++index) values[index] = index * index % 1009;

  int* device_values = nullptr;
  int* device_peaks = nullptr;
  CUDA_CHECK(cudaMalloc(&device_values, bytes));
  CUDA_CHECK(cudaMalloc(&device_peaks, bytes));
  CUDA_CHECK(cudaMemcpy(device_values, values.data(), bytes, cudaMemcpyHostToDevice));

  constexpr int blocks = (n + block_size - 1) / block_size;
  std::vector<int> direct(n);
  peaks_directly<<<blocks, block_size>>>(device_values, device_peaks, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(direct.data(), device_peaks, bytes, cudaMemcpyDeviceToHost));

  std::vector<int> staged(n);
  CUDA_CHECK(cudaMemset(device_peaks, 0, bytes));
  peaks_staged<<<blocks, block_size>>>(device_values, device_peaks, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(staged.data(), device_peaks, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(device_values));
  CUDA_CHECK(cudaFree(device_peaks));
  std::printf("The two kernels %s.\n", direct == staged ? "agree" : "disagree");
  return direct == staged ? 0 : 1;
}
