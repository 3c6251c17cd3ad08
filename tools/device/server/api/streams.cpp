// Streams, and the host functions in them.
#include <algorithm>

#include "server/capture.hpp"
#include "server/work.hpp"

using namespace sim;

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call([&](Context& context) {
    demand(flags == cudaStreamDefault || flags == cudaStreamNonBlocking);
    give(stream, context.streams.add_stream(
                     flags, std::clamp(priority, greatest_priority, least_priority)));
  });
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return api_call([&](Context& context) {
    Stream& stream = stream_of(context, handle);
    demand(stream.number != Timeline::legacy_stream, cudaErrorInvalidResourceHandle);
    stream.destroyed_by = context.host_calls.capture();
    if (const std::shared_ptr<Capture> capture = stream.capture;
        capture && capture->origin == &stream) {
      report_open_capture(context, *capture);
      close_capture(context, *capture);
    }
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return api_call([&](Context& context) {
    const Stream& stream = uncaptured_stream(context, handle, wait_after_capture);
    forbid_in_strict_capture(context);
    context.wait_for(context.device.timeline.record(stream.number));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return api_call([&](Context& context) {
    Stream& stream = uncaptured_stream(context, handle, wait_after_capture);
    forbid_in_strict_capture(context);
    poll(context, context.device.timeline.work_in(stream.number), stream.polls);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call([&](Context& context) { give(flags, stream_of(context, stream).flags); });
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call([&](Context& context) { give(priority, stream_of(context, stream).priority); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
  return api_call([&](Context& context) {
    demand(function != nullptr);
    defer_work(context, stream_for_work(context, handle),
               {.type = cudaGraphNodeTypeHost,
                .call = context.host_calls.capture(),
                .host = {function, data}});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t function, void* data,
                                  unsigned flags) {
  return api_call([&](Context& context) {
    demand(function != nullptr && flags == 0);
    const Stream& stream = uncaptured_stream(context, handle, "Use cudaLaunchHostFunc instead.");
    context.backlog.add_function(
        context.device.timeline.enqueue(stream.number, context.host_calls.capture()),
        {reinterpret_cast<std::uint64_t>(function),
         {address_of(handle), cudaSuccess, address_of(data)}},
        true);
  });
}
