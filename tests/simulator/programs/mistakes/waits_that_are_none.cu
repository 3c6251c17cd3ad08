// Calls that look as if they waited for the device, and do not.
// note: reads the clock before the host has waited
// note: a host function or the work behind it never ran
// note: the oldest output was lost
#include <chrono>
#include <cstdio>

__global__ void fill(int* cells) { cells[threadIdx.x] = 1; }
__global__ void twice(int* cells) {
  cells[threadIdx.x] = 2;  // <- says From pageable memory
}
__global__ void chatter() {
  for (int line = 0; line < 20; line++) printf("%500d\n", line);
}

int sum = 0;

void ignored_queries(int* managed, cudaStream_t stream) {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  for (int round = 0; round < 5; round++) {
    fill<<<1, 1, 0, stream>>>(managed);
    cudaStreamQuery(stream);
  }
  sum += *managed;  // <- says host does not wait
  fill<<<1, 1, 0, stream>>>(managed);
  cudaEventRecord(event, stream);
  cudaEventQuery(event);
  sum += *managed;  // <- says host does not wait
  cudaDeviceSynchronize();
}

void fills_copies_and_frees(int* managed, cudaStream_t stream) {
  cudaMemset(managed, 0, 4);
  sum += *managed;  // <- says host does not wait
  int* cells = nullptr;
  cudaMallocAsync(&cells, 4, stream);
  cudaDeviceSynchronize();
  cudaMemcpy(cells, &sum, 4, cudaMemcpyHostToDevice);
  twice<<<1, 1, 0, stream>>>(cells);
  cudaStreamSynchronize(nullptr);
  cudaFree(cells);  // <- says cudaFree does not wait
  cudaDeviceSynchronize();
}

void call_cuda(void* /*unused*/) {
  cudaDeviceSynchronize();  // <- says may not call CUDA
}

void host_functions(int* managed, cudaStream_t stream) {
  fill<<<1, 1, 0, stream>>>(managed);
  cudaLaunchHostFunc(stream, call_cuda, nullptr);
  sum += *managed;  // <- says host does not wait
  cudaDeviceSynchronize();
}

int main() {
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096);
  const auto start = std::chrono::steady_clock::now();
  chatter<<<1, 1>>>();
  sum += static_cast<int>((std::chrono::steady_clock::now() - start).count() % 2);
  cudaDeviceSynchronize();

  int* managed = nullptr;
  cudaMallocManaged(&managed, 4);
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  ignored_queries(managed, stream);
  fills_copies_and_frees(managed, stream);
  host_functions(managed, stream);
  cudaDeviceReset();
  cudaStreamDestroy(stream);  // <- says cudaDeviceReset destroys
  cudaLaunchHostFunc(nullptr, [](void* /*unused*/) {}, nullptr);
}
