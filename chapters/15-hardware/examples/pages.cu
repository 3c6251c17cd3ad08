// Fills 4 MB of managed memory on the host, squares it on the device, and reads it on the host,
// with and without prefetches. Only a real GPU moves pages, so only there do the times mean
// anything.
//   ./workbook run chapters/15-hardware/examples/pages.cu
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../prefetch.hpp"

constexpr int block_size = 256;
constexpr int n = 1 << 20;
constexpr std::size_t bytes = n * sizeof(int);

__global__ void square(int* values) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  values[index] *= values[index];
}

// The time from the host's last write until it has read a value from every page.
double milliseconds_for_a_trip(int* values, bool prefetches) {
  constexpr int page_ints = 1024;
  int device = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  std::fill_n(values, n, 3);
  const auto start = std::chrono::steady_clock::now();

  if (prefetches) prefetch(values, bytes, device);
  square<<<n / block_size, block_size>>>(values);
  CUDA_CHECK(cudaGetLastError());
  if (prefetches) prefetch(values, bytes, cudaCpuDeviceId);
  CUDA_CHECK(cudaDeviceSynchronize());

  for (int index = 0; index < n; index += page_ints) {
    if (values[index] != 9) std::exit(EXIT_FAILURE);
  }
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

int main() {
  constexpr int trips = 5;
  int* values = nullptr;
  CUDA_CHECK(cudaMallocManaged(&values, bytes));
  for (const bool prefetches : {false, true}) {
    std::vector<double> times(trips);
    for (double& time : times) time = milliseconds_for_a_trip(values, prefetches);
    std::sort(times.begin(), times.end());
    std::printf("%s prefetches: %.2f ms\n", prefetches ? "With" : "Without", times[trips / 2]);
  }
  CUDA_CHECK(cudaFree(values));
}
