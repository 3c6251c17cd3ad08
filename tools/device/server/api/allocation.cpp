// Allocating and freeing.
#include "server/capture.hpp"
#include "server/stream_memory.hpp"

using namespace sim;

namespace {

constexpr std::size_t pitch_step = 512;

void allocate(Runtime& runtime, void** pointer, std::uint64_t bytes, Origin origin) {
  forbid_in_strict_capture(runtime);
  give(pointer, nullptr);
  if (bytes == 0) return;
  Allocation* allocation = runtime.device.memory.allocate(bytes, origin);
  demand(allocation != nullptr, cudaErrorMemoryAllocation);
  allocation->allocated_by = runtime.host_calls.capture();
  *pointer = pointer_to(allocation->address);
}

void allocate_rows(Runtime& runtime, void** pointer, size_t* pitch, size_t width, size_t height,
                   size_t depth) {
  const std::uint64_t row = round_up(width, pitch_step);
  std::uint64_t bytes = 0;
  demand(row >= width && !__builtin_mul_overflow(row, height, &bytes) &&
             !__builtin_mul_overflow(bytes, depth, &bytes),
         cudaErrorMemoryAllocation);
  give(pitch, row);
  allocate(runtime, pointer, bytes, Origin::device);
  if (bytes != 0) runtime.device.memory.near(address_of(*pointer))->is_pitched = true;
}

cudaError_t wait_and_free(void* pointer, bool is_pinned) {
  return api_call([&](Runtime& runtime) {
    forbid_in_strict_capture(runtime);
    if (pointer == nullptr) return;
    Allocation& allocation = allocation_to_free(runtime, pointer, is_pinned);
    runtime.wait_for_device();
    runtime.release(allocation);
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return api_call([&](Runtime& runtime) { allocate(runtime, pointer, bytes, Origin::device); });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) { allocate(runtime, pointer, bytes, Origin::managed); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) { allocate(runtime, pointer, bytes, Origin::pinned); });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, 0);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api_call(
      [&](Runtime& runtime) { allocate_rows(runtime, pointer, pitch, width, height, 1); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* volume, cudaExtent extent) {
  return api_call([&](Runtime& runtime) {
    give(volume, cudaPitchedPtr{nullptr, 0, extent.width, extent.height});
    allocate_rows(runtime, &volume->ptr, &volume->pitch, extent.width, extent.height, extent.depth);
  });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t handle) {
  return api_call([&](Runtime& runtime) {
    Stream& stream = stream_for_work(runtime, handle);
    if (stream.capture == nullptr) return allocate(runtime, pointer, bytes, Origin::device);
    give(pointer, nullptr);
    if (bytes == 0) return;
    Work work = allocation_node(runtime, bytes);
    *pointer = pointer_to(work.allocated->address);
    capture_work(runtime, stream, std::move(work));
  });
}

cudaError_t cudaFree(void* pointer) { return wait_and_free(pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return wait_and_free(pointer, true); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  return api_call([&](Runtime& runtime) {
    if (pointer == nullptr) return;
    Stream& stream = stream_for_work(runtime, handle);
    if (stream.capture != nullptr)
      return capture_work(runtime, stream, free_node(runtime, pointer));
    forbid_in_strict_capture(runtime);
    free_in_order(runtime, pointer,
                  runtime.device.timeline.enqueue(stream.number, runtime.host_calls.capture()));
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) {
    forbid_in_strict_capture(runtime);
    demand(runtime.device.memory.near(address_of(pointer)) == nullptr,
           cudaErrorHostMemoryAlreadyRegistered);
    demand(bytes != 0 && runtime.host.has_memory_at(address_of(pointer), bytes));
    runtime.device.memory.adopt_host_memory(address_of(pointer), bytes).allocated_by =
        runtime.host_calls.capture();
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call([&](Runtime& runtime) {
    forbid_in_strict_capture(runtime);
    Allocation* allocation = runtime.device.memory.near(address_of(pointer));
    demand(allocation != nullptr && allocation->origin == Origin::registered,
           cudaErrorHostMemoryNotRegistered);
    runtime.wait_for_device();
    runtime.release(*allocation);
  });
}
