// Choosing, resetting and configuring the one device.
#include "server/capture.hpp"

using namespace sim;

namespace {

template <class T, class Value>
cudaError_t answer(T* out, Value value) {
  return api_call([&](Context& /*context*/) { give(out, value); });
}

cudaError_t accept() {
  return api_call([](Context& /*context*/) {});
}

size_t& limit_of(Context& context, cudaLimit limit) {
  if (limit == cudaLimitMallocHeapSize) return context.device.heap.capacity;
  if (limit == cudaLimitStackSize) return context.device.stack_bytes;
  if (limit == cudaLimitPrintfFifoSize) return context.printf_buffer.capacity;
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
  return api_call([&](Context& /*context*/) { demand(device == 0, cudaErrorInvalidDevice); });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Context& context) {
    forbid_in_any_capture(context);
    context.wait_for_device();
  });
}

cudaError_t cudaDeviceReset() {
  Context& context = Context::current();
  context.launching_call = 0;
  while (!context.streams.captures.empty())
    close_capture(context, *context.streams.captures.back());
  // Work that was held may fault too, and the reset clears that as well.
  status_of(context, [&] { context.wait_for_device(); });
  context.kernel_fault = cudaSuccess;
  context.is_fault_known = false;
  for (Allocation& allocation : context.device.memory.allocations()) {
    if (!allocation.is_freed && !is_variable(allocation.origin) && !allocation.is_stream_ordered)
      context.release(allocation);
  }
  const HostCall call = context.host_calls.capture();
  context.resets.insert(call);
  context.streams.destroy_all(call);
  context.forget_threads();
  context.preferences = {};
  context.printf_buffer.reset();
  context.device.heap = {};
  context.device.stack_bytes = Device::default_stack_bytes;
  context.modules.initialise_variables();
  return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call([&](Context& context) {
    // These two are set aside when a kernel first uses them.
    demand(limit != cudaLimitPrintfFifoSize || !context.printf_buffer.has_been_used);
    demand(limit != cudaLimitMallocHeapSize || !context.device.heap.has_been_used);
    limit_of(context, limit) = value;
  });
}
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call([&](Context& context) { give(value, limit_of(context, limit)); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call([&](Context& context) { context.preferences.flags = flags; });
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return answer(flags, Context::current().preferences.flags);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api_call([&](Context& context) { context.preferences.cache = preference; });
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return answer(preference, Context::current().preferences.cache);
}

/// Banks have been four bytes wide, whatever is asked for, since compute capability 5.0.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*width*/) { return accept(); }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* width) {
  return answer(width, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = least_priority;
  if (greatest != nullptr) *greatest = greatest_priority;
  return accept();
}

cudaError_t cudaProfilerStart() { return accept(); }
cudaError_t cudaProfilerStop() { return accept(); }
