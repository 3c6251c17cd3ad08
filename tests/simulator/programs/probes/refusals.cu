// What the runtime refuses or puts off, where a simulator is tempted to be kinder than a GPU.
#include <atomic>
#include <cstdio>

void show(const char* what, cudaError_t error) {
  std::printf("%s: %s\n", what, cudaGetErrorName(error));
  cudaGetLastError();
}

__global__ void allocate(int** place) { *place = static_cast<int*>(malloc(64)); }
__global__ void release(int** place) { free(*place); }

std::atomic<bool> may_finish;
void wait_for_main(void* /*unused*/) {
  while (!may_finish) {
  }
}

int main() {
  int **place, host[16];
  cudaMallocManaged(&place, sizeof(int*));
  allocate<<<1, 1>>>(place);
  cudaDeviceSynchronize();
  show("copy from memory that a kernel allocated",
       cudaMemcpy(host, *place, 4, cudaMemcpyDeviceToHost));
  show("cudaFree of memory that a kernel allocated", cudaFree(*place));
  release<<<1, 1>>>(place);
  cudaDeviceSynchronize();

  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaLaunchHostFunc(stream, wait_for_main, nullptr);
  show("query while a host function waits for main", cudaStreamQuery(stream));
  may_finish = true;
  show("wait after it may finish", cudaStreamSynchronize(stream));

  int least, greatest, priority;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  cudaStream_t urgent;
  cudaStreamCreateWithPriority(&urgent, cudaStreamDefault, -100);
  cudaStreamGetPriority(urgent, &priority);
  std::printf("a priority is clamped to the range: %d\n", priority == greatest && greatest < least);
}
