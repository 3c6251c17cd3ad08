/// @file
/// Runs a launch's blocks one after another. More become resident only while some wait on memory.
#pragma once

#include <deque>
#include <optional>

#include "engine/device.hpp"
#include "engine/standstill.hpp"
#include "engine/warp_runner.hpp"

namespace sim {

/// Blocks are counted by their turn, which is not their index if `Device::is_reordered`.
class BlockRunner {
 public:
  enum class Pause : std::uint8_t { suspended, at_limit, ended };

  explicit BlockRunner(Grid& grid);

  /// Runs until `Core::instructions` reaches `suspend_at`, or `limit` blocks have started and none
  /// is left waiting.
  /// @throws KernelStop
  Pause run_until(std::uint64_t suspend_at, std::uint64_t limit);

  [[nodiscard]] std::uint64_t started() const { return started_; }
  [[nodiscard]] std::uint64_t ended() const { return ended_; }
  /// Whether each block so far has run from its start to its end with no other in between.
  [[nodiscard]] bool is_in_turn() const { return is_in_turn_; }

  // These three are for the time between blocks.
  /// Takes the blocks before this one as done.
  void skip_to(std::uint64_t turn);
  /// How long the next blocks may run before any budget has a say in what they do.
  [[nodiscard]] std::uint64_t carefree_instructions() const {
    return patience_ - core_.instructions;
  }
  /// The object that the next block would have.
  Block& idle_block();

 private:
  /// How far a block may run before it steps aside, if nothing makes it wait.
  enum class RunUntil : std::uint8_t { first_barrier, end };

  /// One block runs until it ends or steps aside, in rounds that give each of its warps a turn.
  struct BlockTurn {
    Block* block = nullptr;
    RunUntil until = RunUntil::end;
    bool waits_in_front = false;  ///< Of the others, if it steps aside.

    struct Round {
      std::size_t warps_done = 0;
      WarpPause pause = WarpPause::blocked;
      Lanes any_live = 0;
    } round = {};
  };

  /// The results of the kernel's prologue.
  struct LaunchValues {
    bool is_ready = false;
    std::vector<LaneValues> registers;
    std::vector<Lanes> truths;
    std::vector<KnownPlace> places;
  };

  enum class TurnEnd : std::uint8_t { suspended, stepped_aside, ended };

  void stop_if_stuck(Block& block);
  std::optional<BlockTurn> next_turn();
  std::optional<BlockTurn> overtaking_turn();
  [[nodiscard]] std::uint64_t block_in_turn(std::uint64_t turn) const;
  void restart_budget();
  Block& start_block(std::uint64_t index);
  void start_warp(Warp& warp);
  [[gnu::noinline]] void run_prologue(Warp& warp);
  TurnEnd run_block(BlockTurn& turn, std::uint64_t suspend_at);

  Grid& grid_;
  Core& core_;
  const Device& device_;
  const Kernel& kernel_;
  std::uint64_t threads_;
  std::uint64_t shared_bytes_ = 0;
  std::uint64_t deadline_ = 0;
  std::uint64_t patience_ = 0;
  /// A block has ended, so those that wait get their turn before another starts.
  bool has_news_ = false;
  /// It stepped aside only for running long. Were it to go on after each other block, an endless
  /// loop would get half a budget for every one of them.
  const Block* restless_ = nullptr;
  bool is_in_turn_ = true;
  std::size_t most_resident_ = 0;
  std::uint64_t started_ = 0;
  std::uint64_t ended_ = 0;
  std::uint64_t overtakers_ = 0;
  int overtaking_rounds_ = 0;
  std::deque<Block> blocks_;
  std::vector<Block*> spare_;
  std::deque<Block*> waiting_;
  std::deque<Block*> overtaking_;  ///< Those that still have a turn in this round.
  std::optional<BlockTurn> turn_;
  WarpTurn warp_turn_;
  std::vector<LaunchValues> launch_values_;  ///< By warp.
  Standstill standstill_;
};

}  // namespace sim
