// expect: race
// A stream waits for an event that was never recorded.
#include <cstdio>
#include <vector>

__global__ void produce(int* data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = 3 * i + 1;  // <- here
}

__global__ void consume(const int* data, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 2 * data[i];  // <- here
}

int main() {
  const int n = 4096;
  const size_t bytes = n * sizeof(int);
  std::vector<int> out(n);

  int *d_data, *d_out;
  cudaMalloc(&d_data, bytes);
  cudaMalloc(&d_out, bytes);
  cudaMemset(d_data, 0, bytes);

  cudaStream_t first, second;
  cudaEvent_t ready;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&ready);
  produce<<<n / 256, 256, 0, first>>>(d_data);
  cudaStreamWaitEvent(second, ready, 0);
  consume<<<n / 256, 256, 0, second>>>(d_data, d_out);
  cudaDeviceSynchronize();
  cudaMemcpy(out.data(), d_out, bytes, cudaMemcpyDeviceToHost);

  cudaEventDestroy(ready);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(d_data);
  cudaFree(d_out);

  printf("last = %d\n", out[n - 1]);
  return 0;
}
