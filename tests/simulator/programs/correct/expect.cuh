/// @file
/// What the correct programs share: checks that count failures, and a buffer for both sides.
#pragma once

#include <cstdio>

inline int failures = 0;

inline void expect(bool holds, const char* text, int line) {
  if (!holds && ++failures <= 20) std::printf("line %d: not true: %s\n", line, text);
}

#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define CUDA(...) expect((__VA_ARGS__) == cudaSuccess, #__VA_ARGS__, __LINE__)

inline void wait_for_kernels() {
  CUDA(cudaGetLastError());
  CUDA(cudaDeviceSynchronize());
}

/// Prints PASS or FAIL, and returns the program's exit status.
inline int verdict() {
  wait_for_kernels();
  std::puts(failures == 0 ? "PASS" : "FAIL");
  return failures == 0 ? 0 : 1;
}

/// Managed memory that is freed at the end of its scope.
template <class T>
class Array {
 public:
  /// Leaves the elements unset.
  explicit Array(int size) { CUDA(cudaMallocManaged(&data_, size * sizeof(T))); }
  /// Sets element `i` to `value(i)`.
  template <class Function>
  Array(int size, Function value) : Array(size) {
    for (int i = 0; i < size; i++) data_[i] = value(i);
  }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { CUDA(cudaFree(data_)); }

  operator T*() const { return data_; }

 private:
  T* data_ = nullptr;
};

inline int zero(int /*index*/) { return 0; }
/// Irregular values from 0 to 999.
__host__ __device__ inline int scattered(int index) { return (index + 1U) * 2654435761U % 1000; }

__device__ inline int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

// A __shared__ variable may have no constructor, and these types are set up by a call.
template <class T>
__device__ T& shared_object() {
  __shared__ long long storage[(sizeof(T) + 7) / 8];
  return *reinterpret_cast<T*>(storage);
}
