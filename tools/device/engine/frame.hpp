/// @file
/// One activation of a function, shared by all the lanes of a warp that came by the same calls.
#pragma once

#include <deque>
#include <vector>

#include "engine/instruction.hpp"

namespace sim {

struct Frame : Attachments {
  const Function* function = nullptr;
  Frame* caller = nullptr;
  const Warp* owner = nullptr;
  std::uint32_t call_position = 0;  ///< Of the call in `caller`.
  std::uint32_t depth = 0;
  std::uint32_t number = 0;
  Lanes lanes = 0;           ///< Those that are in it or in what it called.
  Site call_site = no_site;  ///< The nearest line of the student's up the stack.
  std::vector<LaneValues> registers;
  /// For each register, the lanes whose value is unset or comes from an unset one.
  std::vector<Lanes> unset;
  /// Of those, the lanes in which nothing has been written at all.
  std::vector<Lanes> never_written;
  std::vector<std::uint8_t> local_storage;
  Region locals;  ///< Lane after lane, `function->local_bytes` each.

  [[nodiscard]] const LaneValues& read(Slot slot) const {
    return slot < constant_slot ? registers[slot] : function->constants[slot - constant_slot];
  }
  [[nodiscard]] Lanes unset_lanes(Slot slot) const {
    return slot < constant_slot ? unset[slot] : 0;
  }
  [[nodiscard]] Site blame(const Instruction& instruction) const {
    return instruction.site != no_site ? instruction.site : call_site;
  }
};

/// Hands out the frame that was given back last, since it is the one still in the cache.
class FramePool {
 public:
  Frame& take(const Function& function);
  void give_back(Frame& frame);
  [[nodiscard]] Frame* numbered(std::uint64_t number) {
    return number < frames_.size() ? &frames_[number] : nullptr;
  }

 private:
  std::deque<Frame> frames_;
  std::vector<Frame*> free_;
};

}  // namespace sim
