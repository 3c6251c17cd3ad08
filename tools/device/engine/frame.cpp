#include "engine/frame.hpp"

namespace sim {

Frame& FramePool::take(const Function& function) {
  if (free_.empty()) {
    free_.push_back(&frames_.emplace_back());
    free_.back()->number = static_cast<std::uint32_t>(frames_.size() - 1);
  }
  Frame& frame = *free_.back();
  free_.pop_back();

  frame.function = &function;
  const std::size_t registers = function.starts_unset.size();
  if (frame.registers.size() < registers) {
    frame.registers.resize(registers);
    frame.unset.resize(registers);
    frame.never_written.resize(registers);
  }
  frame.locals.space = Space::local;
  frame.locals.bytes = function.local_bytes * warp_size;
  if (frame.local_storage.size() < frame.locals.bytes)
    frame.local_storage.resize(frame.locals.bytes);
  frame.locals.data = frame.local_storage.data();
  return frame;
}

void FramePool::give_back(Frame& frame) {
  frame.owner = nullptr;
  frame.lanes = 0;
  free_.push_back(&frame);
}

}  // namespace sim
