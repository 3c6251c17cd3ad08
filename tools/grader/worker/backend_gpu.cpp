#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "grader/worker/answer_entry.hpp"
#include "grader/worker/backend.hpp"

namespace harness::backend {
namespace {

Entry entry = nullptr;

}  // namespace

cudaError_t start(const char* /*module_path*/) { return cudaFree(nullptr); }

bool load(const char* module_path) {
  entry = load_answer(module_path);
  return entry != nullptr;
}

cudaError_t call(const std::vector<std::uint64_t>& arguments) {
  entry(arguments.data());
  return cudaGetLastError();
}

void* allocate_on_host(std::size_t bytes, std::size_t /*margin*/) { return std::malloc(bytes); }
void free_on_host(void* start) { std::free(start); }

cudaError_t copy(const Allocation& allocation, void* to, const void* from, std::size_t bytes,
                 cudaMemcpyKind direction) {
  if (!allocation.on_host) return cudaMemcpy(to, from, bytes, direction);
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

// A multiple of 256, so that buffers stay aligned as cudaMalloc aligns them. Under a tool such as
// compute-sanitizer, bands would hide an overrun.
std::size_t guard_bytes() {
  static const bool under_tool = std::getenv("WORKBOOK_UNDER_TOOL") != nullptr;
  return under_tool ? 0 : 1024;
}

void name(const void* /*device*/, const Allocation& /*allocation*/) {}

void mark_unset(const void* /*device*/) {}

void before_call(const Request& /*request*/) {}

void after_call() { std::fflush(nullptr); }

void report_writer(const void* /*address*/) {}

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
