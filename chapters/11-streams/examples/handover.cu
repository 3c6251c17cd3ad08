// One stream fills two buffers. Another waits for the first of them only, and reads it.
#include "../../cuda_check.hpp"

constexpr int n = 32;

__global__ void fill(int* values, int value) { values[threadIdx.x] = value; }

__global__ void print_last(const int* values) { printf("%d\n", values[n - 1]); }

int main() {
  int* a = nullptr;
  int* b = nullptr;
  CUDA_CHECK(cudaMalloc(&a, n * sizeof(int)));
  CUDA_CHECK(cudaMalloc(&b, n * sizeof(int)));
  cudaStream_t producer = nullptr;
  cudaStream_t consumer = nullptr;
  CUDA_CHECK(cudaStreamCreate(&producer));
  CUDA_CHECK(cudaStreamCreate(&consumer));
  cudaEvent_t a_is_ready = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&a_is_ready, cudaEventDisableTiming));

  fill<<<1, n, 0, producer>>>(a, 1);
  CUDA_CHECK(cudaEventRecord(a_is_ready, producer));
  fill<<<1, n, 0, producer>>>(b, 2);

  CUDA_CHECK(cudaStreamWaitEvent(consumer, a_is_ready));
  print_last<<<1, 1, 0, consumer>>>(a);
  CUDA_CHECK(cudaGetLastError());

  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaEventDestroy(a_is_ready));
  CUDA_CHECK(cudaStreamDestroy(producer));
  CUDA_CHECK(cudaStreamDestroy(consumer));
  CUDA_CHECK(cudaFree(a));
  CUDA_CHECK(cudaFree(b));
}
