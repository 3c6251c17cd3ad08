/// @file
/// The order that a program seems to rely on: a thread writes data and then a flag, and another
/// reads the flag and then the data. Where `HappensBefore` does not agree, this tells what is
/// lacking.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "checks/race/happens_before.hpp"

namespace sim {

/// Why a flag has not handed an access over.
enum class Gap : std::uint8_t {
  no_flag,
  writers_fence,
  narrow_fence,  ///< The writer's fence holds only for its block.
  readers_fence,
  early_signal  ///< Another thread raised the flag, and no barrier made it wait.
};

/// Whether a loop waits on what this strong read gives.
bool is_awaited(const Access& access);

class Signals {
 public:
  /// A block's last strong read of a word.
  struct Look {
    Time time = 0;
    unsigned warp = 0;
    bool was_load = false;
    bool was_ever_awaited = false;
  };

  explicit Signals(HappensBefore& order) : order_(order) {}

  void begin_launch() {
    raised_.clear();
    awaited_.clear();
  }
  static void begin_block(Block& block);
  void pass_barrier(const Block& block);
  /// For a strong access, before it is checked.
  void notice(const Access& access);

  /// Whether any loop of the launch has waited on the word.
  [[nodiscard]] bool is_flag(const Access& access, unsigned lane) const {
    return awaited_.contains(flag_address(access, lane));
  }
  /// Whether another warp has signalled for the block, since its last barrier.
  [[nodiscard]] bool is_late(const Warp& warp) const;
  /// Null unless it came before this access for certain.
  [[nodiscard]] const Look* look_before(const Access& access, unsigned lane) const;
  /// @param past of the running launch, and not ordered before the access
  [[nodiscard]] Gap gap(const Access& access, unsigned lane, Record past) const;

 private:
  /// A strong write of a warp to a single word.
  struct Signal {
    std::uint64_t address;
    Time time;
    unsigned thread;
    Time last_barrier;
    Time next_barrier;
    ByScope<Published> published;
  };

  HappensBefore& order_;
  std::unordered_map<std::uint64_t, std::vector<Signal>> raised_;  ///< Each block's last few.
  std::unordered_set<std::uint64_t> awaited_;
};

}  // namespace sim
