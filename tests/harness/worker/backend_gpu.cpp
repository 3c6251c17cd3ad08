#include <cuda_runtime_api.h>

#include <cstdio>

#include "harness/worker/backend.hpp"

namespace harness::backend {

// A multiple of 256, so that buffers stay aligned as cudaMalloc aligns them.
std::size_t guard_bytes() { return 1024; }

void name(const void* /*device*/, const Allocation& /*allocation*/) {}

void before_call(const Request& /*request*/) {}

void after_call() {}

int probe() {
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  cudaDeviceProp device{};
  const cudaError_t error = cudaGetDeviceProperties(&device, 0);
  if (driver_version == 0 || error == cudaErrorNoDevice || error == cudaErrorStubLibrary) {
    return skipped_status;
  }
  // A GPU that is there but cannot be used, say for an old driver, is a fault and not a skip.
  if (error != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("%d%d\n", device.major, device.minor);
  return 0;
}

}  // namespace harness::backend
