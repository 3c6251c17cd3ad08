/// @file
/// Runs a launch's clusters one after another; most are one block. More become resident only while
/// some wait on memory.
#pragma once

#include <deque>
#include <optional>

#include "engine/device.hpp"
#include "engine/standstill.hpp"
#include "engine/warp_runner.hpp"

namespace sim {

/// Blocks are counted by their turn, which is not their index in clusters, or if
/// `Device::is_reordered`.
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
  /// Takes the blocks before this one as done. It must be the first of a cluster.
  void skip_to(std::uint64_t turn);
  /// How long the next blocks may run before any budget has a say in what they do.
  [[nodiscard]] std::uint64_t carefree_instructions() const {
    return patience_ - core_.instructions;
  }
  /// The object that the next block would have.
  Block& idle_block() { return idle_cluster().blocks.front(); }

  /// The first turn of its cluster, unless the device is reordered.
  [[nodiscard]] std::uint64_t turn_of(std::uint64_t block) const;

 private:
  /// How far a block may run before it steps aside, if nothing makes it wait.
  enum class RunUntil : std::uint8_t { first_barrier, end };

  /// A pass ends as the last in this list that any of its blocks did.
  enum class TurnEnd : std::uint8_t {
    ended,
    blocked,  ///< Its warps all wait, and some of them at a gate.
    yielded,  ///< It can go on, but the cluster may have something to do first.
    stepped_aside,
    suspended
  };

  /// One cluster runs until it ends or steps aside, in passes that give each of its blocks a turn.
  /// A block runs in rounds that give each of its warps one.
  struct Turn {
    Cluster* cluster = nullptr;
    RunUntil until = RunUntil::end;
    bool waits_in_front = false;  ///< Of the others, if it steps aside.

    struct Round {
      std::size_t warps_done = 0;
      WarpPause pause = WarpPause::blocked;
      Lanes any_live = 0;
    } round = {};
    struct Pass {
      std::size_t blocks_done = 0;
      TurnEnd end = TurnEnd::ended;
      bool is_in_block = false;
    } pass = {};
    unsigned yields = 0;
  };

  /// The results of the kernel's prologue.
  struct LaunchValues {
    bool is_ready = false;
    std::vector<LaneValues> registers;
    std::vector<Lanes> truths;
    std::vector<KnownPlace> places;
  };

  void stop_if_stuck(Cluster& cluster, std::size_t waiting, std::uint64_t started);
  std::optional<Turn> next_turn();
  std::optional<Turn> overtaking_turn();
  Turn resume(Cluster& cluster);
  [[nodiscard]] std::uint64_t cluster_in_turn() const;
  void restart_budget();
  TurnEnd run_cluster(Turn& turn, std::uint64_t suspend_at);
  TurnEnd run_block(Block& block, Turn& turn, std::uint64_t suspend_at);
  void end_block(Block& block);
  // In block_starts.cpp.
  Cluster& idle_cluster();
  Cluster& start_cluster(std::uint64_t index);
  void start_block(Block& block, std::uint64_t index);
  void start_warp(Warp& warp);
  [[gnu::noinline]] void run_prologue(Warp& warp);

  Grid& grid_;
  Core& core_;
  const Device& device_;
  const Kernel& kernel_;
  std::uint64_t threads_;
  std::uint64_t cluster_size_;
  std::uint64_t shared_bytes_ = 0;
  std::uint64_t deadline_ = 0;
  std::uint64_t patience_ = 0;
  /// A block has ended, so those that wait get their turn before another starts.
  bool has_news_ = false;
  /// It stepped aside only for running long. Were it to go on after each other block, an endless
  /// loop would get half a budget for every one of them.
  const Cluster* restless_ = nullptr;
  bool is_in_turn_ = true;
  std::size_t most_resident_ = 0;  ///< Clusters.
  std::uint64_t started_ = 0;
  std::uint64_t ended_ = 0;
  std::uint64_t overtakers_ = 0;
  int overtaking_rounds_ = 0;
  std::deque<Cluster> clusters_;
  std::vector<Cluster*> spare_;
  std::deque<Cluster*> waiting_;
  std::deque<Cluster*> overtaking_;  ///< Those that still have a turn in this round.
  std::optional<Turn> turn_;
  WarpTurn warp_turn_;
  std::vector<LaunchValues> launch_values_;  ///< By warp.
  Standstill standstill_;
};

}  // namespace sim
