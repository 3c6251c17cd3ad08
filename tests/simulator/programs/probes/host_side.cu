// What the runtime does with the host's own threads, processes, functions and memory.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <numeric>
#include <thread>
#include <vector>

__global__ void add_to(int* cells, int count, int amount) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) cells[index] += amount;
}

long long sum_of(const std::vector<int>& cells) {
  return std::accumulate(cells.begin(), cells.end(), 0LL);
}

void call_from_host_function() {
  cudaError_t inner = cudaSuccess;
  cudaLaunchHostFunc(
      nullptr,
      [](void* status) {
        void* memory = nullptr;
        *static_cast<cudaError_t*>(status) = cudaMalloc(&memory, 4);
      },
      &inner);
  cudaDeviceSynchronize();
  cudaGetLastError();
  std::printf("in a host function: %s\n", cudaGetErrorString(inner));
}

void call_from_forked_child() {
  std::fflush(stdout);
  if (fork() == 0) {
    void* memory = nullptr;
    std::printf("in a forked child: %s\n", cudaGetErrorString(cudaMalloc(&memory, 4)));
    std::fflush(stdout);
    _exit(0);
  }
  wait(nullptr);
}

void use_registered_memory() {
  constexpr int count = 50'000;
  std::vector<int> cells(count, 1);
  cudaHostRegister(cells.data(), count * sizeof(int), cudaHostRegisterMapped);
  int* view = nullptr;
  cudaHostGetDevicePointer(&view, cells.data(), 0);
  for (int round = 0; round < 2; ++round) {
    add_to<<<count / 256 + 1, 256>>>(view + 3, count - 10, 5);
    cudaDeviceSynchronize();
    std::printf("registered, after a kernel: %lld\n", sum_of(cells));
    cells[count / 2] = 1000;
  }
  cudaMemcpy(cells.data(), &cells[count / 2], 40, cudaMemcpyDefault);
  cudaMemset(view + 100, 0, 400);
  cudaDeviceSynchronize();
  std::printf("registered, after a copy and a fill: %lld\n", sum_of(cells));
  cudaHostUnregister(cells.data());
}

void call_from_threads() {
  constexpr int count = 40'001;
  std::vector<std::vector<int>> results(4, std::vector<int>(count, 1));
  std::vector<cudaError_t> errors(results.size());
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (int number = 0; number < 4; ++number) {
    threads.emplace_back([&, number] {
      int* cells = nullptr;
      int* own = results[number].data();
      cudaMalloc(&cells, count * sizeof(int));
      cudaMemcpyAsync(cells, own, count * sizeof(int), cudaMemcpyDefault, cudaStreamPerThread);
      for (int round = 0; round < 5; ++round) {
        add_to<<<count / 256 + 1, 256, 0, cudaStreamPerThread>>>(cells, count, number);
      }
      cudaMemcpyAsync(own, cells, count * sizeof(int), cudaMemcpyDefault, cudaStreamPerThread);
      cudaStreamSynchronize(cudaStreamPerThread);
      cudaFree(cells);
      if (number == 2) cudaSetDevice(99);
      errors[number] = cudaGetLastError();
    });
  }
  for (int number = 0; number < 4; ++number) {
    threads[number].join();
    std::printf("thread %d: %lld, %s\n", number, sum_of(results[number]),
                cudaGetErrorName(errors[number]));
  }
}

int main() {
  call_from_host_function();
  call_from_forked_child();
  use_registered_memory();
  call_from_threads();
  std::printf("main thread: %s\n", cudaGetErrorName(cudaGetLastError()));
}
