// CUB's block and device algorithms, with a last tile that is not full.
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "expect.cuh"

constexpr int n = 9001;

__global__ void sort_and_scan(const int* in, int* sorted, int* ranks) {
  using Sort = cub::BlockRadixSort<int, 64, 2>;
  using Scan = cub::BlockScan<int, 64>;
  __shared__ union {
    Sort::TempStorage sort;
    Scan::TempStorage scan;
  } storage;
  int keys[2] = {in[threadIdx.x], in[threadIdx.x + 64]};
  Sort(storage.sort).Sort(keys);
  __syncthreads();
  Scan(storage.scan).ExclusiveSum(1, ranks[threadIdx.x]);
  for (int k = 0; k < 2; k++) sorted[2 * threadIdx.x + k] = keys[k];
}

struct IsOdd {
  __device__ bool operator()(int value) const { return value % 2 == 1; }
};

/// Calls the algorithm twice: for the size of its scratch memory, and then to run.
template <class Algorithm>
void run(Algorithm algorithm) {
  size_t bytes = 0;
  CUDA(algorithm(nullptr, bytes));
  void* scratch;
  CUDA(cudaMalloc(&scratch, bytes));
  CUDA(algorithm(scratch, bytes));
  wait_for_kernels();
  CUDA(cudaFree(scratch));
}

int main() {
  Array<int> input(n, scattered), output(n), counted(64);
  int *in = input, *out = output, *counts = counted;
  sort_and_scan<<<1, 64>>>(in, out, counts);
  wait_for_kernels();
  for (int i = 1; i < 128; i++) EXPECT(out[i - 1] <= out[i] && counts[i / 2] == i / 2);

  run([&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n);
  });
  for (int i = 0, sum = 0; i < n; i++) EXPECT(out[i] == (sum += in[i]));

  run([&](void* scratch, size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, in, out, counts, n, IsOdd{});
  });
  int kept = 0;
  for (int i = 0; i < n; i++) EXPECT(in[i] % 2 == 0 || out[kept++] == in[i]);
  EXPECT(counts[0] == kept);

  run([&](void* scratch, size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, in, counts, 11, 0, 1000, n);
  });
  for (int i = 0; i < n; i++) counts[in[i] / 100]--;
  for (int bin = 0; bin < 10; bin++) EXPECT(counts[bin] == 0);

  run([&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n);
  });
  for (int i = 1; i < n; i++) EXPECT(out[i - 1] <= out[i]);
  return verdict();
}
