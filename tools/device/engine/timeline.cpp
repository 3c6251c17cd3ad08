#include "engine/timeline.hpp"

#include <algorithm>

namespace sim {

Clock Operation::done() const {
  Clock clock = after;
  clock.include(moment);
  return clock;
}

std::uint32_t Timeline::add_stream(bool is_blocking) {
  streams_.push_back({Clock{}, is_blocking});
  return static_cast<std::uint32_t>(streams_.size() - 1);
}

Clock Timeline::record(std::uint32_t stream) {
  make_wait(stream, host_);
  if (stream == legacy_stream) {
    make_wait(stream, blocking_work_);
  } else if (streams_[stream].is_blocking) {
    make_wait(stream, streams_[legacy_stream].clock);
  }
  return streams_[stream].clock;
}

Operation Timeline::enqueue(std::uint32_t stream, HostCall call) {
  Operation operation{{}, record(stream), call};
  operation.moment = {stream, operation.after.steps(stream) + 1};
  make_wait(stream, operation.done());
  all_work_.include(streams_[stream].clock);
  return operation;
}

Operation Timeline::enqueue_node(Clock after, HostCall call) {
  auto lane = std::ranges::find_if(lanes_, [&](std::uint32_t stream) {
    return after.steps(stream) == streams_[stream].clock.steps(stream);
  });
  if (lane == lanes_.end()) {
    lane = lanes_.insert(lane, add_stream(false));
    streams_.back().is_lane = true;
  }
  Operation operation{{*lane, after.steps(*lane) + 1}, std::move(after), call};
  streams_[*lane].clock = operation.done();
  all_work_.include(streams_[*lane].clock);
  return operation;
}

void Timeline::make_wait(std::uint32_t stream, const Clock& event) {
  streams_[stream].clock.include(event);
  if (streams_[stream].is_blocking) blocking_work_.include(streams_[stream].clock);
}

void Timeline::host_waits_for(const Clock& event) { host_.include(event); }

}  // namespace sim
