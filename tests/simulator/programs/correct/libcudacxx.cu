// Atomics, barriers and semaphores from the CUDA C++ standard library.
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/semaphore>
#include <cuda/std/complex>

#include "expect.cuh"

using Atomic = cuda::atomic_ref<int, cuda::thread_scope_device>;

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);

__global__ void publish(int* words) {
  Atomic(words[0]).fetch_add(1, cuda::memory_order_relaxed);
  if (threadIdx.x == 0) {
    turn.acquire();
    words[4]++;
    turn.release();
  }
  Atomic ready(words[1]);
  if (global_index() == 64) {
    words[2] = cuda::std::norm(cuda::std::complex<float>(3, 4));
    ready.store(1, cuda::memory_order_release);
  } else if (global_index() == 0) {
    while (ready.load(cuda::memory_order_acquire) == 0) {
    }
    words[3] = words[2];
  }
}

__global__ void reverse(int* out) {
  using Barrier = cuda::barrier<cuda::thread_scope_block>;
  __shared__ __align__(8) char storage[sizeof(Barrier)];
  Barrier& barrier = *reinterpret_cast<Barrier*>(storage);
  __shared__ int cells[64];
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  cells[threadIdx.x] = threadIdx.x;
  barrier.arrive_and_wait();
  out[threadIdx.x] = cells[63 - threadIdx.x];
}

int main() {
  Array<int> words(5, zero), out(64);
  publish<<<2, 64>>>(words);
  reverse<<<1, 64>>>(out);
  wait_for_kernels();
  EXPECT(words[0] == 128 && words[3] == 25 && words[4] == 2 && out[0] == 63);
  return verdict();
}
