// Streams and events. All work is done by the time that it is asked about.
#include <cstdio>
#include <utility>

#include "runtime/runtime.hpp"

using namespace sim;

namespace {

Clock work_in(Runtime& runtime, cudaStream_t stream) {
  return runtime.device.timeline.record(stream_of(runtime, stream).number);
}

/// The callback may use what the stream has produced; the rest of the host still may not.
template <class Callback>
cudaError_t call_back(cudaStream_t stream, const Callback& callback) {
  return api_call([&](Runtime& runtime) {
    const Clock before = runtime.device.timeline.host();
    runtime.wait_for(work_in(runtime, stream));
    callback();
    runtime.device.timeline.set_host(before);
  });
}

}  // namespace

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call([&](Runtime& runtime) {
    demand(flags == cudaStreamDefault || flags == cudaStreamNonBlocking);
    give(stream, runtime.streams.add_stream(flags, priority));
  });
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return api_call([&](Runtime& runtime) {
    Stream& stream = stream_of(runtime, handle);
    demand(stream.number != Timeline::legacy_stream, cudaErrorInvalidResourceHandle);
    stream.destroyed_by = runtime.host_calls.capture();
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api_call([&](Runtime& runtime) { runtime.wait_for(work_in(runtime, stream)); });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) {
    runtime.device.timeline.make_wait(stream_of(runtime, stream).number,
                                      event_of(runtime, event).work);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call([&](Runtime& runtime) { give(flags, stream_of(runtime, stream).flags); });
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call([&](Runtime& runtime) { give(priority, stream_of(runtime, stream).priority); });
}
cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/, cudaStreamCaptureStatus* status) {
  return api_call([&](Runtime& /*runtime*/) { give(status, cudaStreamCaptureStatusNone); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return call_back(stream, [&] { function(data); });
}
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                  unsigned /*flags*/) {
  return call_back(stream, [&] { function(stream, cudaSuccess, data); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&](Runtime& runtime) { give(event, runtime.streams.add_event(flags)); });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api_call([&](Runtime& runtime) {
    event_of(runtime, event).destroyed_by = runtime.host_calls.capture();
  });
}

cudaError_t cudaEventRecord(cudaEvent_t handle, cudaStream_t stream) {
  return api_call([&](Runtime& runtime) {
    Event& event = event_of(runtime, handle);
    event.work = work_in(runtime, stream);
    event.time = std::chrono::steady_clock::now();
    event.is_recorded = true;
  });
}
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api_call([&](Runtime& runtime) { runtime.wait_for(event_of(runtime, event).work); });
}
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return api_call([&](Runtime& runtime) {
    const Event& first = event_of(runtime, start);
    const Event& last = event_of(runtime, stop);
    demand(first.is_recorded && last.is_recorded &&
               ((first.flags | last.flags) & cudaEventDisableTiming) == 0,
           cudaErrorInvalidResourceHandle);
    give(milliseconds, std::chrono::duration<float, std::milli>(last.time - first.time).count());
    static bool has_warned = false;
    if (!std::exchange(has_warned, true)) {
      std::fputs("note: this program times the simulator. Its figures say nothing about a GPU.\n",
                 stderr);
    }
  });
}
