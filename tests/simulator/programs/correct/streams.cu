// Work in several streams, ordered in each of the ways that the runtime offers.
#include <thread>

#include "expect.cuh"

constexpr int chunk = 50, bytes = chunk * sizeof(int);

__global__ void add(int* cells, int amount) { cells[threadIdx.x] += amount; }

void pipeline(cudaStream_t* streams) {
  int *host, *device;
  CUDA(cudaMallocHost(&host, 6 * bytes));
  CUDA(cudaMalloc(&device, 2 * bytes));
  for (int part = 0; part < 6; part++) {
    int *here = host + part * chunk, *there = device + part % 2 * chunk;
    // Earlier parts are in flight, on the same page.
    for (int i = 0; i < chunk; i++) here[i] = part * chunk + i;
    cudaStream_t stream = streams[part % 2];
    CUDA(cudaMemcpyAsync(there, here, bytes, cudaMemcpyHostToDevice, stream));
    add<<<1, chunk, 0, stream>>>(there, 1);
    CUDA(cudaMemcpyAsync(here, there, bytes, cudaMemcpyDeviceToHost, stream));
  }
  CUDA(cudaStreamSynchronize(streams[0]));
  EXPECT(host[0] == 1);
  while (cudaStreamQuery(streams[1]) == cudaErrorNotReady) {
  }
  cudaGetLastError();  // "Not ready" may linger as the last error.
  for (int i = 0; i < 6 * chunk; i++) EXPECT(host[i] == i + 1);
  CUDA(cudaFree(device));
  CUDA(cudaFreeHost(host));
}

void events_and_default_stream(cudaStream_t* streams) {
  Array<int> cells(chunk, zero);
  cudaEvent_t start, stop;
  CUDA(cudaEventCreate(&start));
  CUDA(cudaEventCreateWithFlags(&stop, cudaEventBlockingSync));
  CUDA(cudaEventRecord(start));
  add<<<1, chunk, 0, streams[0]>>>(cells, 1);
  add<<<1, chunk>>>(cells, 1);  // The default stream waits for the others, and they for it.
  for (int turn = 0; turn < 4; turn++) {
    add<<<1, chunk, 0, streams[turn % 2]>>>(cells, 1);
    CUDA(cudaEventRecord(stop, streams[turn % 2]));
    CUDA(cudaStreamWaitEvent(streams[1 - turn % 2], stop));
  }
  CUDA(cudaEventSynchronize(stop));
  float milliseconds = -1;
  CUDA(cudaEventElapsedTime(&milliseconds, start, stop));
  EXPECT(cells[0] == 6 && milliseconds >= 0);
  CUDA(cudaEventDestroy(start));
  CUDA(cudaEventDestroy(stop));
}

void callbacks(cudaStream_t stream) {
  int* cells;
  CUDA(cudaMallocHost(&cells, bytes));
  for (int i = 0; i < chunk; i++) cells[i] = 1;
  add<<<1, chunk, 0, stream>>>(cells, 1);
  CUDA(cudaLaunchHostFunc(stream, [](void* data) { *static_cast<int*>(data) *= 10; }, cells));
  add<<<1, chunk, 0, stream>>>(cells, 1);
  CUDA(cudaStreamSynchronize(stream));
  EXPECT(cells[0] == 21);
  CUDA(cudaFreeHost(cells));
}

// A copy to pageable memory has ended when the call returns.
void pageable(cudaStream_t stream) {
  int host[chunk] = {4}, *device;
  CUDA(cudaMalloc(&device, bytes));
  CUDA(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  add<<<1, chunk, 0, stream>>>(device, 1);
  CUDA(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
  EXPECT(host[0] == 5);
  CUDA(cudaFree(device));
}

void host_threads() {
  Array<int> cells(2 * chunk, zero);
  const auto work = [&](int* part) {
    add<<<1, chunk, 0, cudaStreamPerThread>>>(part, 2);
    cudaStreamSynchronize(cudaStreamPerThread);
    part[0]++;
  };
  std::thread first(work, cells + 0), second(work, cells + chunk);
  first.join();
  second.join();
  EXPECT(cells[0] == 3 && cells[chunk] == 3);
}

void queries() {
  cudaDeviceProp device;
  CUDA(cudaGetDeviceProperties(&device, 0));
  EXPECT(device.warpSize == 32 && device.maxThreadsPerBlock == 1024 && device.name[0] != 0);
  for (cudaDeviceAttr attribute :
       {cudaDevAttrClockRate, cudaDevAttrMemoryClockRate, cudaDevAttrGlobalMemoryBusWidth,
        cudaDevAttrL2CacheSize, cudaDevAttrConcurrentManagedAccess, cudaDevAttrAsyncEngineCount,
        cudaDevAttrMaxRegistersPerBlock, cudaDevAttrMemoryPoolsSupported}) {
    int value = 0;
    CUDA(cudaDeviceGetAttribute(&value, attribute, 0));
    expect(value > 0, "the attribute with this number is positive", attribute);
  }
  int grid = 0, block = 0;
  CUDA(cudaOccupancyMaxPotentialBlockSize(&grid, &block, add));
  EXPECT(grid >= device.multiProcessorCount && block % 32 == 0 && block > 0);
  size_t available, total;
  CUDA(cudaMemGetInfo(&available, &total));
  EXPECT(available <= total);
}

int main() {
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) CUDA(cudaStreamCreate(&stream));
  pipeline(streams);
  events_and_default_stream(streams);
  callbacks(streams[0]);
  pageable(streams[1]);
  host_threads();
  queries();
  for (cudaStream_t stream : streams) CUDA(cudaStreamDestroy(stream));
  return verdict();
}
