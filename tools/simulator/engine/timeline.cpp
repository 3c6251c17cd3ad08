#include "engine/timeline.hpp"

#include <algorithm>

namespace sim {

bool Clock::covers(const Clock& other) const {
  for (std::uint32_t stream = 0; stream < other.steps_.size(); ++stream) {
    if (steps(stream) < other.steps_[stream]) return false;
  }
  return true;
}

void Clock::include(Moment moment) {
  if (steps_.size() <= moment.stream) steps_.resize(moment.stream + 1);
  steps_[moment.stream] = std::max(steps_[moment.stream], moment.step);
}

void Clock::include(const Clock& other) {
  for (std::uint32_t stream = 0; stream < other.steps_.size(); ++stream) {
    include(Moment{stream, other.steps_[stream]});
  }
}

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
  Clock& clock = streams_[stream].clock;
  clock.include(host_);
  if (stream == legacy_stream) {
    for (const Stream& other : streams_) {
      if (other.is_blocking) clock.include(other.clock);
    }
  } else if (streams_[stream].is_blocking) {
    clock.include(streams_[legacy_stream].clock);
  }
  return clock;
}

Operation Timeline::enqueue(std::uint32_t stream, HostCall call) {
  Operation operation{{}, record(stream), call};
  operation.moment = {stream, operation.after.steps(stream) + 1};
  streams_[stream].clock.include(operation.moment);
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
  return operation;
}

void Timeline::make_wait(std::uint32_t stream, const Clock& event) {
  streams_[stream].clock.include(event);
}

void Timeline::host_waits_for(const Clock& event) { host_.include(event); }

Clock Timeline::all_work() const {
  Clock all;
  for (const Stream& stream : streams_) all.include(stream.clock);
  return all;
}

}  // namespace sim
