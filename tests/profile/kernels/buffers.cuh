// What the programs that the timing model is compared on share.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffffu;

inline void check_cuda(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

// Hashing the index, rather than keeping a generator, gives the same inputs on every machine.
inline uint32_t random_bits(uint32_t index) {
  uint32_t bits = (index + 1) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

// Uniform in [0, 1). A float holds 24 bits exactly.
inline float random_unit(uint32_t index) { return (random_bits(index) >> 8) / float(1 << 24); }

// Uniform in [-1, 1).
inline float random_signed(uint32_t index) { return 2.0f * random_unit(index) - 1.0f; }

// Owns a program's device memory. Going out of scope waits for the kernels and frees it all.
class Buffers {
 public:
  Buffers() = default;
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;

  ~Buffers() {
    check_cuda(cudaGetLastError());
    check_cuda(cudaDeviceSynchronize());
    for (void* allocation : allocations_) check_cuda(cudaFree(allocation));
  }

  // For results that a kernel writes without reading.
  template <typename T>
  T* output(int count) {
    void* allocation = nullptr;
    check_cuda(cudaMalloc(&allocation, count * sizeof(T)));
    allocations_.push_back(allocation);
    return static_cast<T*>(allocation);
  }

  template <typename T, typename ValueAt>
  T* filled(int count, ValueAt value_at) {
    std::vector<T> host(count);
    for (int index = 0; index < count; ++index) host[index] = value_at(index);
    T* device = output<T>(count);
    check_cuda(cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
    return device;
  }

  template <typename T>
  T* zeros(int count) {
    return filled<T>(count, [](int) { return T{}; });
  }

 private:
  std::vector<void*> allocations_;
};
