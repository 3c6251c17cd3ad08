/// @file
/// Remembers which thread last wrote each byte of global memory, and follows it through copies.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "checks/counters/flaws.hpp"
#include "checks/findings.hpp"

namespace sim {

/// It takes four bytes for each byte written, so it is added only to explain a wrong result.
class WriterLog : public Observer {
 public:
  WriterLog(CheckContext context, Flaws::Kind followed)
      : context_(context), flaws_(context, followed) {}

  void on_launch_begin(const Grid& grid) override;
  void on_replay_planned(const Grid& /*grid*/, ReplayPlan& plan) override {
    plan.events.subscribe(*this);
    plan.is_possible &= !context_.device.tells_steps;
  }
  [[nodiscard]] bool watches(Space space) const override {
    return space == Space::global || context_.device.tells_steps;
  }
  void on_step(Warp& warp, const Instruction& instruction, Lanes lanes) override;
  void on_step_done(Warp& warp, const Instruction& instruction, Lanes lanes) override {
    flaws_.after_step(warp, instruction, lanes);
  }
  void on_access(const Access& access) override;
  void on_transfer(const Transfer& transfer) override;

  /// @param address in device memory, or in host memory that was copied from it
  Writer writer_of(std::uint64_t address);

 private:
  /// The number of an event, then a bit for `follows_another_block`, then the lane. 0 is none.
  using Mark = std::uint32_t;

  /// One store by a warp, or one transfer by the host.
  struct Event {
    std::uint32_t launch = 0;  ///< 0 for the host.
    Site site = no_site;
    HostCall call = 0;
    std::uint64_t block = 0;
    unsigned first_thread = 0;
    bool is_atomic = false;
  };
  struct Geometry {
    Dim3 blocks;
    Dim3 threads;
  };
  struct Download {
    std::uint64_t address;
    std::string bytes;  ///< If the host has changed one since, its mark no longer holds.
    std::vector<Mark> marks;
  };

  static Mark* marks_of(Allocation& allocation);
  Mark add(const Event& event);
  Mark mark_at(std::uint64_t address);

  CheckContext context_;
  Flaws flaws_;
  std::uint64_t steps_ = 0;
  std::unordered_map<Mark, Flaws::Number> written_flaws_;
  std::vector<Event> events_{Event{}};
  std::vector<Geometry> launches_;
  std::vector<Download> downloads_;
};

}  // namespace sim
