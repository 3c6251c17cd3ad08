// Choosing, resetting and configuring the one device.
#include "server/capture.hpp"

using namespace sim;

namespace {

struct Settings {
  unsigned flags = 0;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::array<size_t, 2> limits{1024,
                               1U << 20};  // The stack and the printf buffer: only remembered.
} settings;

template <class T, class Value>
cudaError_t answer(T* out, Value value) {
  return api_call([&](Runtime& /*runtime*/) { give(out, value); });
}

cudaError_t accept() {
  return api_call([](Runtime& /*runtime*/) {});
}

size_t& limit_of(Runtime& runtime, cudaLimit limit) {
  if (limit == cudaLimitMallocHeapSize) return runtime.device.heap_capacity;
  if (limit == cudaLimitStackSize || limit == cudaLimitPrintfFifoSize)
    return settings.limits[limit];
  throw Unsupported("device limit " + std::to_string(limit));
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
  return answer(device, 0);
}
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaDeviceCanAccessPeer(int* can, int /*device*/, int /*peer*/) {
  return answer(can, 0);
}

cudaError_t cudaSetDevice(int device) {
  return api_call([&](Runtime& /*runtime*/) { demand(device == 0, cudaErrorInvalidDevice); });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Runtime& runtime) {
    forbid_in_any_capture(runtime);
    runtime.wait_for_device();
  });
}

cudaError_t cudaDeviceReset() {
  Runtime& runtime = Runtime::get();
  runtime.kernel_fault = cudaSuccess;
  while (!runtime.streams.captures.empty())
    close_capture(runtime, *runtime.streams.captures.back());
  runtime.wait_for_device();
  for (Allocation& allocation : runtime.device.memory.allocations()) {
    if (!allocation.is_freed && !is_variable(allocation.origin)) runtime.release(allocation);
  }
  runtime.device.heap_used = 0;
  runtime.modules.initialise_variables();
  return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call([&](Runtime& runtime) { limit_of(runtime, limit) = value; });
}
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call([&](Runtime& runtime) { give(value, limit_of(runtime, limit)); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call([&](Runtime& /*runtime*/) { settings.flags = flags; });
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) { return answer(flags, settings.flags); }

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api_call([&](Runtime& /*runtime*/) { settings.cache = preference; });
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return answer(preference, settings.cache);
}

/// Banks have been four bytes wide, whatever is asked for, since compute capability 5.0.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*width*/) { return accept(); }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* width) {
  return answer(width, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = -1;
  return accept();
}

cudaError_t cudaProfilerStart() { return accept(); }
cudaError_t cudaProfilerStop() { return accept(); }
