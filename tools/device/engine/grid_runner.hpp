/// @file
/// Runs a launch. Blocks run one after another; more become resident only while some wait on
/// memory.
#pragma once

#include <memory>
#include <optional>

#include "engine/observer.hpp"

namespace sim {

/// A launch that can stop before any instruction and go on. Where it stops changes nothing of what
/// it does.
class Execution {
 public:
  /// `grid` needs its device, kernel, sizes and operation, and the kernel its parameters.
  explicit Execution(Grid& grid);
  ~Execution();

  /// Runs at most this many warp instructions. Returns false once the launch has ended.
  bool advance(std::uint64_t instructions);

  [[nodiscard]] std::uint64_t blocks_ended() const;
  /// Why the kernel ended early, if it did.
  [[nodiscard]] std::optional<KernelStop::Reason> stop() const { return stop_; }

 private:
  class Runner;

  Grid& grid_;
  std::unique_ptr<Runner> runner_;
  std::optional<KernelStop::Reason> stop_;
};

}  // namespace sim
