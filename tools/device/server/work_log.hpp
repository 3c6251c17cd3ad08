/// @file
/// Writes down, within a scope, the order of the work as the timeline has it.
#pragma once

#include <unordered_map>

#include "checks/findings.hpp"

namespace sim {

class Profiler;

class WorkLog : public Observer {
 public:
  explicit WorkLog(CheckContext context) : context_(context) {}

  /// Every operation of the timeline must be told, since later ones refer to it. One that is held
  /// is told again when it runs.
  void add(const Operation& operation, Step::Kind kind, std::uint64_t amount = 0,
           bool is_pinned = false);
  void add_prefetch(const Operation& operation, bool is_to_device, std::uint64_t address,
                    std::uint64_t bytes);
  /// The present call is about to wait for `work`.
  void add_wait(const Clock& work);
  void add_graph_build(std::uint64_t kernels);
  void add_elapsed_time(Moment start, Moment stop, float milliseconds);

  void on_scope_begin() override;
  void on_scope_end() override;

  bool is_wanted = true;         ///< Looked at when a scope begins.
  Profiler* profiler = nullptr;  ///< Is told of all work and waits, in a scope or not.

 private:
  Step& append(Step::Kind kind, HostCall call, const Clock& after);

  CheckContext context_;
  bool is_logging_ = false;
  std::vector<Step> steps_;
  std::vector<HostCall> calls_;  ///< Of each step. They become lines all at once, in the end.
  std::unordered_map<std::uint64_t, std::uint32_t> step_by_moment_;
  std::optional<std::uint32_t> last_wait_;
};

}  // namespace sim
