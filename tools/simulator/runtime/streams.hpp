/// @file
/// The handles of streams and events.
#pragma once

#include <cuda_runtime_api.h>

#include <chrono>
#include <deque>

#include "engine/timeline.hpp"

namespace sim {

struct Stream {
  std::uint32_t number = Timeline::legacy_stream;
  unsigned flags = 0;
  int priority = 0;
  HostCall destroyed_by = 0;
};

struct Event {
  unsigned flags = 0;
  bool is_recorded = false;
  Clock work;
  std::chrono::steady_clock::time_point time;
  HostCall destroyed_by = 0;
};

/// Handles are small numbers and never used twice, so one that is stale or unset is recognised.
class Streams {
 public:
  explicit Streams(Timeline& timeline) : timeline_(timeline) {}

  cudaStream_t add_stream(unsigned flags, int priority);
  cudaEvent_t add_event(unsigned flags);
  /// Null for a handle that was never given out.
  Stream* find(cudaStream_t handle);
  Event* find(cudaEvent_t handle);

 private:
  Timeline& timeline_;
  Stream legacy_;
  std::deque<Stream> streams_;
  std::deque<Event> events_;
};

class Runtime;
/// These report a handle that is destroyed or was never made, and fail the call.
Stream& stream_of(Runtime& runtime, cudaStream_t handle);
Event& event_of(Runtime& runtime, cudaEvent_t handle);

}  // namespace sim
