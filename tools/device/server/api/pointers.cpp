// Questions about memory, and hints on where to keep it, which change nothing here.
#include "server/capture.hpp"

using namespace sim;

namespace {

const Allocation* allocation_holding(Context& context, const void* pointer, size_t bytes) {
  const Allocation* allocation = context.device.memory.near(address_of(pointer));
  return allocation != nullptr && !allocation->is_freed &&
                 allocation->holds(address_of(pointer), bytes)
             ? allocation
             : nullptr;
}

cudaMemoryType memory_type(const Allocation* allocation) {
  if (allocation == nullptr) return cudaMemoryTypeUnregistered;
  if (allocation->origin == Origin::managed || allocation->origin == Origin::managed_variable)
    return cudaMemoryTypeManaged;
  return allocation->is_host_visible() ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
}

cudaError_t accept_hint(const void* pointer, size_t bytes, std::optional<cudaStream_t> stream) {
  return api_call([&](Context& context) {
    if (stream) uncaptured_stream(context, *stream, "Give the hint before cudaGraphLaunch.");
    demand(memory_type(allocation_holding(context, pointer, bytes)) == cudaMemoryTypeManaged);
  });
}

/// No page moves, but budgets can see the call in the order of the work.
cudaError_t prefetch(const void* pointer, size_t bytes, bool is_to_device, cudaStream_t handle) {
  return api_call([&](Context& context) {
    const Stream& stream = uncaptured_stream(context, handle, "Prefetch before cudaGraphLaunch.");
    demand(memory_type(allocation_holding(context, pointer, bytes)) == cudaMemoryTypeManaged);
    context.work_log.add_prefetch(
        context.device.timeline.enqueue(stream.number, context.host_calls.capture()), is_to_device,
        address_of(pointer), bytes);
  });
}

cudaMemPool_t default_pool() { return static_cast<cudaMemPool_t>(pointer_to(0x2dc0'0000'0000)); }

}  // namespace

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call([&](Context& context) {
    const Allocation* allocation = allocation_holding(context, pointer, 1);
    give(attributes, cudaPointerAttributes{});
    attributes->type = memory_type(allocation);
    attributes->device = allocation != nullptr ? 0 : cudaInvalidDeviceId;
    if (allocation != nullptr) attributes->devicePointer = pointer_to(address_of(pointer));
    if (attributes->type != cudaMemoryTypeDevice)
      attributes->hostPointer = pointer_to(address_of(pointer));
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer,
                                     unsigned /*flags*/) {
  return api_call([&](Context& context) {
    demand(memory_type(allocation_holding(context, host_pointer, 1)) == cudaMemoryTypeHost);
    give(device_pointer, host_pointer);
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return api_call([&](Context& context) {
    if (available != nullptr) *available = context.device.memory.available();
    if (total != nullptr) *total = context.device.memory.capacity;
  });
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return prefetch(pointer, bytes, location.type == cudaMemLocationTypeDevice, stream);
}
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation /*location*/) {
  return accept_hint(pointer, bytes, std::nullopt);
}
#else
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                 cudaStream_t stream) {
  return prefetch(pointer, bytes, device != cudaCpuDeviceId, stream);
}
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
  return accept_hint(pointer, bytes, std::nullopt);
}
#endif

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes,
                                     unsigned /*flags*/) {
  return accept_hint(pointer, bytes, stream);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return api_call([&](Context& /*context*/) {
    demand(device == 0, cudaErrorInvalidDevice);
    give(pool, default_pool());
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return cudaDeviceGetDefaultMemPool(pool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr /*attribute*/,
                                    void* value) {
  return api_call(
      [&](Context& /*context*/) { demand(pool == default_pool() && value != nullptr); });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*kept_bytes*/) {
  return api_call([&](Context& /*context*/) { demand(pool == default_pool()); });
}
