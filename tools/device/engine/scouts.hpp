/// @file
/// Runs a launch on several threads, with the very results, findings and counts of one.
///
/// Scouts each take a stretch of the blocks to come, and run it against global memory as it happens
/// to be, logging what they read and would write. The device takes the stretches in order. It
/// replays one whose reads still hold, and runs any other itself: so too if the scout met a
/// mistake, a `printf`, or blocks that talk to each other.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/replay.hpp"
#include "engine/scout.hpp"

namespace sim {

class Scouts {
 public:
  /// They start on the blocks that `runner` has not started. Null if they would not pay.
  static std::unique_ptr<Scouts> if_worthwhile(Grid& grid, BlockRunner& runner,
                                               std::uint64_t instructions_per_block);

  Scouts(Grid& grid, BlockRunner& runner, ReplayPlan plan, unsigned threads,
         std::uint64_t instructions_per_block);
  Scouts(const Scouts&) = delete;
  Scouts& operator=(const Scouts&) = delete;
  ~Scouts();

  void expect(std::uint64_t instructions_per_block) { expected_ = instructions_per_block; }
  /// For a runner that is between blocks. Returns the end of the next stretch, which the runner
  /// has either been moved past, or must run itself.
  std::uint64_t take_next_stretch();
  [[nodiscard]] bool are_in_vain() const { return failures_ > 2 + successes_ / 8; }

 private:
  struct alignas(64) Stretch {
    enum class State : std::uint8_t { running, logged, failed, left_to_device };

    std::uint64_t first = 0;
    std::uint64_t end = 0;
    State state = State::running;
    ScoutLog log;
  };

  void work();
  [[nodiscard]] bool has_work() const;
  std::uint64_t claim_blocks();
  Stretch& begin_stretch(Stretch::State state);
  void scout_a_stretch(std::unique_lock<std::mutex>& lock, std::unique_ptr<Scout>& scout);

  const GridPlan plan_;
  ReplayPlan replay_plan_;
  Replay replay_;
  unsigned thread_count_;
  std::unique_ptr<Scout> own_scout_;  ///< For the device's thread, while it would be idle.
  std::uint64_t successes_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t failed_up_to_ = 0;
  std::atomic<std::uint64_t> expected_;
  std::atomic<bool> is_over_ = false;

  std::mutex mutex_;  // Guards what follows, but not the log of a stretch that is running.
  std::condition_variable has_room_;
  std::condition_variable has_news_;
  std::vector<Stretch> stretches_;  ///< A ring.
  std::uint64_t taken_ = 0;
  std::uint64_t begun_ = 0;
  std::uint64_t failed_stretches_ = 0;  ///< None begins while the ring has one.
  std::uint64_t unclaimed_;             ///< The first block that is in no stretch.
  std::vector<std::thread> threads_;
};

}  // namespace sim
