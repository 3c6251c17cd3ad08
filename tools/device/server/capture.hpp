/// @file
/// Stream capture: while it lasts, a stream's work becomes nodes of a graph, and does not run.
#pragma once

#include "server/runtime.hpp"

namespace sim {

struct Capture {
  Graph* graph = nullptr;
  Stream* origin = nullptr;
  std::vector<Stream*> streams;  ///< The origin, and those that have waited for its events.
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  std::uint32_t thread = 0;
  HostCall begun_by = 0;
  bool is_invalidated = false;
  bool has_ended = false;
};

void begin_capture(Runtime& runtime, Stream& stream, cudaStreamCaptureMode mode);
Graph& end_capture(Runtime& runtime, Stream& stream);
/// The streams go back to running their work.
void close_capture(Runtime& runtime, Capture& capture);
void report_open_capture(Runtime& runtime, Capture& capture);
void report_open_captures(Runtime& runtime);

/// The stream that a call gives work to. Fails the call if a capture stands in the way.
Stream& stream_for_work(Runtime& runtime, cudaStream_t handle);
/// The same, for a call that cannot become a node.
Stream& uncaptured_stream(Runtime& runtime, cudaStream_t handle, const char* advice);
/// The capture that use of the legacy stream would disturb, or null.
Capture* capture_blocking_legacy_stream(Runtime& runtime);

void capture_work(Runtime& runtime, Stream& stream, Work work);
/// `cudaStreamWaitEvent`, where the stream is capturing or the event was captured.
void capture_wait(Runtime& runtime, Stream& stream, const Event& event);

/// For calls that act at once, such as `cudaMalloc`, which only a relaxed capture allows.
void forbid_in_strict_capture(Runtime& runtime);
/// For a wait for the whole device, which no capture allows.
void forbid_in_any_capture(Runtime& runtime);
/// For questions about an event. Only some of them spoil its capture.
void forbid_captured_event(Runtime& runtime, const Event& event, bool invalidates);

inline constexpr const char* wait_after_capture =
    "Captured work has not run, so there is nothing to wait for. Wait after cudaGraphLaunch.";

}  // namespace sim
