#include "engine/frame.hpp"

#include <algorithm>

namespace sim {

void Frame::prepare_for(const Function& its_function) {
  function = &its_function;
  code = function->code.data();
  length = static_cast<std::uint32_t>(function->code.size());
  if (unset.size() < function->registers) {
    registers.resize(function->registers);
    unset.resize(function->registers);
    never_written.resize(function->registers);
  }
  read_from(its_function, nullptr);
  locals.space = Space::local;
  locals.bytes = function->local_bytes * warp_size;
  if (local_storage.size() < locals.bytes) local_storage.resize(locals.bytes);
  locals.data = local_storage.data();
}

Frame& FramePool::take(const Function& function) {
  if (free_.empty()) {
    free_.push_back(frames_.emplace_back(std::make_unique<Frame>()).get());
    free_.back()->number = static_cast<std::uint32_t>(frames_.size() - 1);
  }
  Frame& frame = *free_.back();
  free_.pop_back();
  if (frame.function != &function) frame.prepare_for(function);
  return frame;
}

void FramePool::give_back(Frame& frame) {
  frame.owner = nullptr;
  frame.lanes = 0;
  free_.push_back(&frame);
}

void FramePool::start_afresh_if_idle() {
  if (free_.size() != frames_.size()) return;
  std::ranges::transform(frames_, free_.rbegin(), &std::unique_ptr<Frame>::get);
}

std::uint64_t FramePool::bytes() const {
  std::uint64_t bytes = 0;
  for (const std::unique_ptr<Frame>& frame : frames_)
    bytes += frame->registers.size() * sizeof(LaneValues) + frame->local_storage.size();
  return bytes;
}

}  // namespace sim
