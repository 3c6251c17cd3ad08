#include "checks/race/signals.hpp"

#include <algorithm>

namespace sim {
namespace {

constexpr std::size_t signals_kept = 8;

struct Looks {
  std::unordered_map<std::uint64_t, Signals::Look> by_address;
};

const Signals::Look* look_at(Block& block, std::uint64_t address) {
  const auto& looks = block.attached<Looks>().by_address;
  const auto found = looks.find(address);
  return found == looks.end() ? nullptr : &found->second;
}

}  // namespace

bool is_awaited(const Access& access) {
  bool is_so = access.instruction.is_awaited;
  for (const Frame* frame = access.warp.frame; frame->caller != nullptr; frame = frame->caller)
    is_so |= frame->caller->code[frame->call_position].is_awaited;
  return is_so;
}

void Signals::begin_block(Block& block) { block.attached<Looks>().by_address.clear(); }

void Signals::pass_barrier(const Block& block) {
  const auto found = raised_.find(block.index);
  if (found == raised_.end()) return;
  for (Signal& signal : found->second)
    signal.next_barrier = std::min(signal.next_barrier, order_.last_barrier());
}

void Signals::notice(const Access& access) {
  const Warp& warp = access.warp;
  const unsigned first = first_lane(access.lanes);
  if (access.shape().spread == 0 && !only_reads(access, first)) {
    std::vector<Signal>& signals = raised_[warp.block->index];
    if (signals.size() == signals_kept) signals.erase(signals.begin());
    signals.push_back({flag_address(access, first), order_.tick(), warp.thread(first),
                       order_.last_barrier(), last_time, order_.published_by(warp)});
  }
  if (access.instruction.result_count == 0) return;
  const bool waits = is_awaited(access);
  auto& looks = warp.block->attached<Looks>().by_address;
  for (const unsigned lane : EachLane{access.lanes}) {
    const std::uint64_t address = flag_address(access, lane);
    if (waits) awaited_.insert(address);
    Look& look = looks[address];
    look = {order_.stamp(), warp.index, only_reads(access, lane), look.was_ever_awaited || waits};
  }
}

bool Signals::is_late(const Warp& warp) const {
  const auto found = raised_.find(warp.block->index);
  return found != raised_.end() && std::ranges::any_of(found->second, [&](const Signal& signal) {
           return signal.published[block_scope] != Published{} &&
                  signal.next_barrier == last_time && signal.thread / warp_size != warp.index;
         });
}

const Signals::Look* Signals::look_before(const Access& access, unsigned lane) const {
  const Look* look = look_at(*access.warp.block, flag_address(access, lane));
  const bool is_before =
      look != nullptr && (look->warp == access.warp.index || look->time < order_.last_barrier());
  return is_before ? look : nullptr;
}

Gap Signals::gap(const Access& access, unsigned lane, Record past) const {
  if (order_.lacks_only_acquire(past, access.warp)) return Gap::readers_fence;
  const Time time = past.time();
  const std::uint64_t block = order_.block_at(time);
  const auto found = raised_.find(block);
  if (found == raised_.end()) return Gap::no_flag;
  const unsigned scope = block == access.warp.block->index ? block_scope : device_scope;
  Gap gap = Gap::no_flag;
  for (const Signal& signal : found->second) {
    const Look* look = look_at(*access.warp.block, signal.address);
    if (look == nullptr || look->time < signal.time || signal.address == flag_address(access, lane))
      continue;
    const bool is_same_warp = signal.thread / warp_size == past.thread() / warp_size;
    const bool follows = time < signal.last_barrier || (is_same_warp && time < signal.time);
    if (follows && !signal.published[scope].covers(time, is_same_warp)) {
      return signal.published[block_scope].covers(time, is_same_warp) ? Gap::narrow_fence
                                                                      : Gap::writers_fence;
    }
    if (signal.published[scope] != Published{} && signal.thread != past.thread() &&
        signal.last_barrier <= time && time < signal.next_barrier)
      gap = Gap::early_signal;
  }
  return gap;
}

}  // namespace sim
