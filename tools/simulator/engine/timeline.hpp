/// @file
/// The order of work across streams. Work runs at once when it is queued; these vector clocks
/// keep the weaker order that a GPU would have promised.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/memory.hpp"

namespace sim {

/// One piece of work: the `step`th of its stream, counted from 1.
struct Moment {
  std::uint32_t stream = 0;
  std::uint32_t step = 0;
};

/// How much of each stream is known to be finished.
class Clock {
 public:
  [[nodiscard]] std::uint32_t steps(std::uint32_t stream) const {
    return stream < steps_.size() ? steps_[stream] : 0;
  }
  [[nodiscard]] std::uint32_t streams() const { return steps_.size(); }
  [[nodiscard]] bool covers(Moment moment) const { return steps(moment.stream) >= moment.step; }
  [[nodiscard]] bool covers(const Clock& other) const;
  void include(Moment moment);
  void include(const Clock& other);

 private:
  std::vector<std::uint32_t> steps_;
};

/// Anything that takes its turn in a stream or a graph: a launch, a copy, an event, ...
struct Operation {
  Moment moment;
  Clock after;  ///< The work that is certain to end before it begins.
  HostCall call = 0;

  /// The work that is finished once it is.
  [[nodiscard]] Clock done() const;
};

class Timeline {
 public:
  static constexpr std::uint32_t legacy_stream = 0;

  /// A blocking stream waits for the legacy stream, and the legacy stream for it.
  std::uint32_t add_stream(bool is_blocking);
  Operation enqueue(std::uint32_t stream, HostCall call);
  /// A node of a graph waits for `after` and nothing else. It goes in a lane: a hidden stream
  /// whose earlier work `after` covers anyway.
  Operation enqueue_node(Clock after, HostCall call);
  [[nodiscard]] bool is_graph_lane(std::uint32_t stream) const { return streams_[stream].is_lane; }
  /// What an event recorded in `stream` now would stand for.
  Clock record(std::uint32_t stream);
  void make_wait(std::uint32_t stream, const Clock& event);
  void host_waits_for(const Clock& event);
  /// For callbacks, which see a stream's work done while the rest of the host does not.
  void set_host(const Clock& clock) { host_ = clock; }
  [[nodiscard]] Clock all_work() const;
  [[nodiscard]] const Clock& host() const { return host_; }

 private:
  struct Stream {
    Clock clock;
    bool is_blocking = true;
    bool is_lane = false;
  };
  std::vector<Stream> streams_{Stream{}};
  std::vector<std::uint32_t> lanes_;
  Clock host_;
};

}  // namespace sim
