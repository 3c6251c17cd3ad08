// Streams. Their work is done by the time that it is asked about, so a question counts as a wait.
#include "server/capture.hpp"

using namespace sim;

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
    if (const std::shared_ptr<Capture> capture = stream.capture;
        capture && capture->origin == &stream) {
      report_open_capture(runtime, *capture);
      close_capture(runtime, *capture);
    }
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return api_call([&](Runtime& runtime) {
    const Stream& stream = uncaptured_stream(runtime, handle, wait_after_capture);
    forbid_in_strict_capture(runtime);
    runtime.wait_for(runtime.device.timeline.record(stream.number));
  });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call([&](Runtime& runtime) { give(flags, stream_of(runtime, stream).flags); });
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call([&](Runtime& runtime) { give(priority, stream_of(runtime, stream).priority); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
  return api_call([&](Runtime& runtime) {
    Stream& stream = stream_for_work(runtime, handle);
    const HostCall call = runtime.host_calls.capture();
    if (stream.capture != nullptr) {
      return capture_work(runtime, stream,
                          {.type = cudaGraphNodeTypeHost, .call = call, .host = {function, data}});
    }
    runtime.call_back(runtime.device.timeline.enqueue(stream.number, call),
                      reinterpret_cast<std::uint64_t>(function), {address_of(data)});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t function, void* data,
                                  unsigned /*flags*/) {
  return api_call([&](Runtime& runtime) {
    const Stream& stream = uncaptured_stream(runtime, handle, "Use cudaLaunchHostFunc instead.");
    runtime.call_back(runtime.device.timeline.enqueue(stream.number, runtime.host_calls.capture()),
                      reinterpret_cast<std::uint64_t>(function),
                      {address_of(handle), cudaSuccess, address_of(data)});
  });
}
