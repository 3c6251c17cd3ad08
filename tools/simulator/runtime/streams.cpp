#include "runtime/streams.hpp"

#include <fmt/format.h>

#include <utility>

#include "runtime/runtime.hpp"

namespace sim {
namespace {

constexpr std::uint64_t first_stream_handle = 0x2d00'0000'0000;
constexpr std::uint64_t first_event_handle = 0x2d80'0000'0000;

template <class Object>
Object& usable(Runtime& runtime, Object* object, const char* what) {
  if (object == nullptr) {
    runtime.refuse(cudaErrorInvalidResourceHandle, "uninitialized",
                   {fmt::format("{} that was never created", what),
                    fmt::format("This call was given a value that is no {}.", what),
                    "Streams and events must be created, with cudaStreamCreate or cudaEventCreate, "
                    "before they are used."});
  }
  if (object->destroyed_by != 0) {
    runtime.refuse(cudaErrorInvalidResourceHandle, "use-after-free",
                   {fmt::format("{} used after it was destroyed", what),
                    fmt::format("The {} given to this call has been destroyed.", what),
                    "Destroy streams and events once, after their last use."},
                   runtime.host_calls.site_of(object->destroyed_by));
  }
  return *object;
}

}  // namespace

cudaStream_t Streams::add_stream(unsigned flags, int priority) {
  streams_.push_back(
      {timeline_.add_stream((flags & cudaStreamNonBlocking) == 0), flags, priority, 0});
  return static_cast<cudaStream_t>(pointer_to(first_stream_handle + streams_.size() - 1));
}

cudaEvent_t Streams::add_event(unsigned flags) {
  events_.emplace_back().flags = flags;
  return static_cast<cudaEvent_t>(pointer_to(first_event_handle + events_.size() - 1));
}

Stream* Streams::find(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return &legacy_;
  if (handle == cudaStreamPerThread) {
    thread_local cudaStream_t own = add_stream(cudaStreamDefault, 0);
    handle = own;
  }
  const std::uint64_t index = address_of(handle) - first_stream_handle;
  return index < streams_.size() ? &streams_[index] : nullptr;
}

Event* Streams::find(cudaEvent_t handle) {
  const std::uint64_t index = address_of(handle) - first_event_handle;
  return index < events_.size() ? &events_[index] : nullptr;
}

Stream& stream_of(Runtime& runtime, cudaStream_t handle) {
  return usable(runtime, runtime.streams.find(handle), "stream");
}
Event& event_of(Runtime& runtime, cudaEvent_t handle) {
  return usable(runtime, runtime.streams.find(handle), "event");
}

void report_early_timing(Runtime& runtime, Event& event) {
  const HostCall call = std::exchange(event.timed_early_by, 0);
  if (call == 0) return;
  runtime.findings.on_host(
      "race", runtime.host_calls.site_of(call), runtime.host_calls.site_of(event.recorded_by),
      {"host does not wait for the event",
       "The device may not have reached the second event yet, so this call returned "
       "cudaErrorNotReady and no time.",
       "cudaEventRecord only queues the event: call cudaEventSynchronize on it first."});
}

}  // namespace sim
