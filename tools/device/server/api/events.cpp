// Events.
#include <utility>

#include "server/capture.hpp"

using namespace sim;

namespace {

/// On a GPU the answer is "not ready". A program may poll, by asking again from the same line, so
/// the finding waits until it is clear that no answer was ever had.
bool is_ready_for_timing(Context& context, Event& stop) {
  if (!context.device.timeline.host().covers(stop.moment)) {
    const HostCall call = context.host_calls.capture();
    if (std::exchange(stop.timed_early_by, call) != call) return false;
    context.wait_for(stop.work);
  }
  stop.timed_early_by = 0;
  return true;
}

}  // namespace

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&](Context& context) { give(event, context.streams.add_event(flags)); });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t handle) {
  return api_call([&](Context& context) {
    Event& event = event_of(context, handle);
    report_early_timing(context, event);
    event.destroyed_by = context.host_calls.capture();
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t handle, cudaStream_t stream_handle,
                                     unsigned flags) {
  return api_call([&](Context& context) {
    Event& event = event_of(context, handle);
    const Stream& stream = stream_for_work(context, stream_handle);
    if (stream.capture != nullptr && flags != cudaEventRecordDefault)
      throw Unsupported("event nodes in graphs");
    report_early_timing(context, event);
    event.is_recorded = true;
    event.recorded_by = context.host_calls.capture();
    event.capture = stream.capture;
    event.last_nodes = stream.last_nodes;
    if (stream.capture != nullptr) return;

    const Operation operation = context.device.timeline.enqueue(stream.number, event.recorded_by);
    context.work_log.add(operation, Step::Kind::event_record);
    event.moment = operation.moment;
    event.work = operation.done();
    event.time = std::chrono::steady_clock::now();
    if (!context.backlog.holds(operation.after)) return;
    context.backlog.add_work(operation, [&event, done = event.work] {
      if (done.covers(event.moment)) event.time = std::chrono::steady_clock::now();
    });
  });
}
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream_handle, cudaEvent_t handle, unsigned flags) {
  return api_call([&](Context& context) {
    Stream& stream = stream_for_work(context, stream_handle);
    const Event& event = event_of(context, handle);
    if (stream.capture != nullptr || event.capture != nullptr) {
      if (flags != cudaEventWaitDefault) throw Unsupported("event nodes in graphs");
      return capture_wait(context, stream, event);
    }
    Timeline& timeline = context.device.timeline;
    timeline.make_wait(stream.number, event.work);
    context.work_log.add(timeline.enqueue(stream.number, context.host_calls.capture()),
                         Step::Kind::event_wait);
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return api_call([&](Context& context) {
    const Event& event = event_of(context, handle);
    forbid_captured_event(context, event, true);
    forbid_in_strict_capture(context);
    context.wait_for(event.work);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return api_call([&](Context& context) {
    Event& event = event_of(context, handle);
    forbid_captured_event(context, event, true);
    forbid_in_strict_capture(context);
    poll(context, event.work, event.polls);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  bool is_ready = true;
  const cudaError_t status = api_call([&](Context& context) {
    const Event& first = event_of(context, start);
    Event& last = event_of(context, stop);
    forbid_captured_event(context, first, false);
    forbid_captured_event(context, last, false);
    demand(first.is_recorded && last.is_recorded &&
               ((first.flags | last.flags) & cudaEventDisableTiming) == 0,
           cudaErrorInvalidResourceHandle);
    is_ready = is_ready_for_timing(context, last);
    if (!is_ready) return;
    const std::optional<float> estimate =
        context.profiler ? context.profiler->milliseconds_between(first.moment, last.moment)
                         : std::nullopt;
    give(milliseconds,
         estimate.value_or(
             std::chrono::duration<float, std::milli>(last.time - first.time).count()));
    context.work_log.add_elapsed_time(first.moment, last.moment, *milliseconds);
    if (!estimate) context.timers.note_timing();
  });
  return is_ready ? status : cudaErrorNotReady;
}
