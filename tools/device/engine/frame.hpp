/// @file
/// One activation of a function, shared by all the lanes of a warp that came by the same calls.
#pragma once

#include <memory>
#include <vector>

#include "engine/instruction.hpp"

namespace sim {

struct Frame : Attachments {
  const Function* function = nullptr;
  const Instruction* code = nullptr;  ///< The function's.
  std::uint32_t length = 0;           ///< Of that.
  Frame* caller = nullptr;
  const Warp* owner = nullptr;
  std::uint32_t call_position = 0;  ///< Of the call in `caller`.
  std::uint32_t depth = 0;
  std::uint32_t stack_bytes = 0;  ///< What recursion has taken on a GPU, down to here.
  std::uint32_t number = 0;
  Lanes lanes = 0;           ///< Those that are in it or in what it called.
  Site call_site = no_site;  ///< The nearest line of the student's up the stack.
  std::vector<LaneValues> registers;
  /// For each register, the lanes whose value is unset or comes from an unset one.
  std::vector<Lanes> unset;
  bool has_unset = false;  ///< If not, all of those are empty, and nothing need follow them.
  /// Of the unset lanes, those in which nothing has been written at all.
  std::vector<Lanes> never_written;
  std::vector<std::uint8_t> local_storage;
  Region locals;  ///< Lane after lane, `function->local_bytes` each.

  [[nodiscard]] const LaneValues& read(Slot slot) const {
    return banks_[slot / constant_slot][slot % constant_slot];
  }
  [[nodiscard]] Lanes unset_lanes(Slot slot) const {
    return slot < constant_slot ? unset[slot] : 0;
  }
  [[nodiscard]] Site blame(const Instruction& instruction) const {
    return instruction.site != no_site ? instruction.site : call_site;
  }
  /// Makes room for the function.
  void prepare_for(const Function& its_function);
  void read_from(const Function& its_function, const LaneValues* launch_values) {
    banks_ = {registers.data(), its_function.constants.data(), launch_values};
  }

 private:
  std::array<const LaneValues*, 3> banks_{};  ///< See `Slot`.
};

/// Hands out the frame that was given back last, since it is the one still in the cache.
class FramePool {
 public:
  Frame& take(const Function& function);
  void give_back(Frame& frame);
  /// A frame's number is part of its locals' addresses, which must not depend on earlier blocks.
  void start_afresh_if_idle();
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] Frame* numbered(std::uint64_t number) {
    return number < frames_.size() ? frames_[number].get() : nullptr;
  }

 private:
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Frame*> free_;
};

}  // namespace sim
