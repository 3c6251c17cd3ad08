/// @file
/// Runs a launch, and has scouts run ahead once it proves long enough.
#pragma once

#include <memory>
#include <optional>

#include "engine/observer.hpp"

namespace sim {

class BlockRunner;
class Scouts;

/// Thrown by an observer to give up on a block of a sample, and go on with the next.
struct BlockGivenUp {};

/// A launch that can stop before any instruction and go on. Where it stops changes nothing of what
/// it does.
class Execution {
 public:
  /// `grid` needs its device, kernel, sizes and operation, and the kernel its parameters.
  explicit Execution(Grid& grid);
  ~Execution();

  /// Runs this many warp instructions; with several threads, perhaps a few whole blocks more.
  /// Returns false once the launch has ended.
  bool advance(std::uint64_t instructions);

  [[nodiscard]] std::uint64_t blocks_ended() const;
  /// Those of them that a scout ran.
  [[nodiscard]] std::uint64_t blocks_scouted() const { return blocks_scouted_; }
  /// Why the kernel ended early, if it did.
  [[nodiscard]] std::optional<KernelStop::Reason> stop() const { return stop_; }

 private:
  bool run_until(std::uint64_t suspend_at);
  void run_sample();
  void steer_scouts(bool is_at_limit);

  Grid& grid_;
  std::uint64_t began_at_;
  std::uint64_t scouts_at_;  ///< The count of instructions at which to think of scouts.
  std::uint64_t limit_;      ///< The device's own core runs the blocks before this one.
  std::uint64_t blocks_scouted_ = 0;
  std::unique_ptr<BlockRunner> runner_;
  std::unique_ptr<Scouts> scouts_;
  std::optional<KernelStop::Reason> stop_;
};

}  // namespace sim
