// Allocating and freeing.
#include <fmt/format.h>

#include "checks/wording.hpp"
#include "runtime/runtime.hpp"

using namespace sim;

namespace {

constexpr std::size_t pitch_step = 512;

void allocate(Runtime& runtime, void** pointer, std::uint64_t bytes, Origin origin) {
  give(pointer, nullptr);
  if (bytes == 0) return;
  Allocation* allocation = runtime.device.memory.allocate(bytes, origin);
  demand(allocation != nullptr, cudaErrorMemoryAllocation);
  allocation->allocated_by = runtime.host_calls.capture();
  *pointer = pointer_to(allocation->address);
}

void allocate_rows(Runtime& runtime, void** pointer, size_t* pitch, size_t width, size_t height,
                   size_t depth) {
  const std::uint64_t row = (width + pitch_step - 1) / pitch_step * pitch_step;
  std::uint64_t bytes = 0;
  demand(row >= width && !__builtin_mul_overflow(row, height, &bytes) &&
             !__builtin_mul_overflow(bytes, depth, &bytes),
         cudaErrorMemoryAllocation);
  give(pitch, row);
  allocate(runtime, pointer, bytes, Origin::device);
  if (bytes != 0) runtime.device.memory.near(address_of(*pointer))->is_pitched = true;
}

Allocation& allocation_to_free(Runtime& runtime, void* pointer, bool is_pinned) {
  const auto refuse = [&](const char* title, std::string message, const char* cause,
                          Site other = no_site) {
    runtime.refuse(cudaErrorInvalidValue, "bad-free", {title, std::move(message), cause}, other);
  };
  constexpr const char* pairs =
      "cudaFree goes with cudaMalloc and cudaMallocManaged, cudaFreeHost with cudaMallocHost, "
      "free with malloc, and delete with new.";
  Allocation* allocation = runtime.device.memory.near(address_of(pointer));
  if (allocation == nullptr)
    refuse("free of memory that CUDA did not allocate",
           "The pointer did not come from a CUDA allocation.", pairs);
  const auto name = [&] { return words_for(runtime.context(), *allocation).name(); };
  if (allocation->is_freed) {
    const Site other = runtime.host_calls.site_of(allocation->freed_by);
    refuse("double free",
           fmt::format("{} was already freed on {}.", capitalised(name()),
                       line_name(runtime.context(), other)),
           "Give each buffer one owner, which frees it once.", other);
  }
  if (allocation->address != address_of(pointer)) {
    refuse(
        "free of a pointer into a buffer",
        fmt::format("The pointer is at byte {} of {}.",
                    static_cast<std::int64_t>(address_of(pointer) - allocation->address), name()),
        "Free the very pointer that the allocation gave, once for the whole buffer.");
  }
  const Origin origin = allocation->origin;
  if (is_pinned ? origin != Origin::pinned
                : origin != Origin::device && origin != Origin::managed) {
    allocation->is_given_up = true;
    refuse("free by the wrong call",
           fmt::format("{} cannot be freed by this call.", capitalised(name())), pairs);
  }
  return *allocation;
}

cudaError_t wait_and_free(void* pointer, bool is_pinned) {
  return api_call([&](Runtime& runtime) {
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

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return api_call([&](Runtime& runtime) {
    stream_of(runtime, stream);
    allocate(runtime, pointer, bytes, Origin::device);
  });
}

cudaError_t cudaFree(void* pointer) { return wait_and_free(pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return wait_and_free(pointer, true); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return api_call([&](Runtime& runtime) {
    if (pointer == nullptr) return;
    Allocation& allocation = allocation_to_free(runtime, pointer, false);
    // To work in other streams, a release is as harmful as a write of every byte.
    const Operation operation = runtime.device.timeline.enqueue(stream_of(runtime, stream).number,
                                                                runtime.host_calls.capture());
    runtime.device.tell(&Observer::on_transfer, Transfer{operation, &allocation, 0, nullptr, 0,
                                                         allocation.bytes, true, true});
    runtime.release(allocation);
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) {
    demand(runtime.device.memory.near(address_of(pointer)) == nullptr,
           cudaErrorHostMemoryAlreadyRegistered);
    demand(bytes != 0 && is_host_memory(address_of(pointer), bytes));
    runtime.device.memory.adopt_host_memory(pointer, bytes).allocated_by =
        runtime.host_calls.capture();
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call([&](Runtime& runtime) {
    Allocation* allocation = runtime.device.memory.near(address_of(pointer));
    demand(allocation != nullptr && allocation->origin == Origin::registered,
           cudaErrorHostMemoryNotRegistered);
    runtime.wait_for_device();
    runtime.release(*allocation);
  });
}
