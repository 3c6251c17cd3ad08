#include "checks/race/happens_before.hpp"

#include <limits>

#include "engine/program.hpp"

namespace sim {

void LaneOrder::join(Lanes lanes, bool is_whole_warp, Time time) {
  if (is_whole_warp) {
    whole_warp_ = time;
    return;
  }
  if (!pairs_) pairs_ = std::make_unique<decltype(pairs_)::element_type>();
  std::array<Time, warp_size> pooled{};
  for (const unsigned lane : EachLane{lanes}) {
    for (unsigned other = 0; other < warp_size; ++other)
      pooled[other] = std::max(pooled[other], (*pairs_)[lane][other]);
  }
  for (const unsigned lane : EachLane{lanes}) pooled[lane] = time;
  for (const unsigned lane : EachLane{lanes}) (*pairs_)[lane] = pooled;
}

/// A time after every record so far, and no later than any to come.
Time HappensBefore::tick() {
  if (!has_records_) return now_;
  if (now_ == std::numeric_limits<Time>::max()) {
    throw Unsupported("checking for races across more than four billion barriers and blocks");
  }
  has_records_ = false;
  return ++now_;
}

void HappensBefore::begin_launch(const Grid& grid) {
  grid_ = &grid;
  turns_.clear();
  flags_.clear();
  global_flags_.clear();
  const PastLaunch launch{tick(), grid.operation.moment, grid.operation.call};
  // All that an earlier launch came after, this one comes after too if it covers that one's clock,
  // as the next in a stream always does. So the search need not start from the beginning.
  const Clock& after = grid.operation.after;
  ordered_by_stream_.resize(
      std::max<std::size_t>(ordered_by_stream_.size(), launch.moment.stream + 1));
  std::size_t& ordered = ordered_by_stream_[launch.moment.stream];
  if (after.covers(last_after_)) ordered = std::max(ordered, last_ordered_);
  while (ordered < launches_.size() && after.covers(launches_[ordered].moment)) ++ordered;
  last_after_ = after;
  last_ordered_ = ordered;
  launches_.push_back(launch);
  horizon_ = launches_[ordered].began;
}

void HappensBefore::begin_block(Block& block) {
  resume_block(block);
  block_->began = block_->last_barrier = now_;
  block_->last_fence = block_->fence_before_barrier = {};
  block_->knowledge.clear();
  block_->shared_flags.clear();
  block_->warps.resize(block.warps.size());
  for (WarpOrder& warp : block_->warps) {
    warp.synchronised.reset();
    warp.converged.reset();
    warp.published = {};
    warp.knowledge.clear();
  }
}

void HappensBefore::resume_block(Block& block) {
  block_ = &block.attached<BlockOrder>();
  block_index_ = block.index;
  last_search_ = {};
  block_->resumed = tick();
  if (!turns_.empty() && turns_.back().began == now_) turns_.pop_back();
  turns_.push_back({now_, block.index});
}

void HappensBefore::pass_barrier() {
  block_->last_barrier = tick();
  block_->fence_before_barrier = block_->last_fence;
  if (flags_.empty()) return;
  last_search_ = {};
  for (WarpOrder& warp : block_->warps) {
    learn(block_->knowledge, warp.knowledge);
    warp.knowledge.clear();
  }
}

void HappensBefore::converge(const Warp& warp, const Party& party) {
  WarpOrder& order = block_->warps[warp.index];
  order.last_sync = tick();
  const bool is_whole_warp = party.lanes == warp.live;
  order.converged.join(party.lanes, is_whole_warp, now_);
  const Instruction& instruction = party.paths.front().instruction();
  // A matrix instruction begins by waiting for its warp, as `__syncwarp` does.
  const bool is_syncwarp =
      instruction.collective == nullptr || instruction.carrier == Carrier::matrix;
  if (is_syncwarp) order.synchronised.join(party.lanes, is_whole_warp, now_);
}

void HappensBefore::fence(const Warp& warp, bool is_device_wide) {
  WarpOrder& order = block_->warps[warp.index];
  order.last_sync = tick();
  for (unsigned scope = 0; scope < (is_device_wide ? 2U : 1U); ++scope) {
    order.published[scope] = {now_, block_->last_barrier};
    block_->last_fence[scope] = now_;
  }
}

Flag* HappensBefore::flag_at(const Access& access, unsigned lane, bool makes_one) {
  const bool is_shared = access.region.space == Space::shared;
  auto& flags = is_shared ? block_->shared_flags : global_flags_;
  const std::uint64_t address =
      access.offsets[lane] + (is_shared ? 0 : access.allocation().address);
  if (const auto found = flags.find(address); found != flags.end()) return found->second;
  return makes_one ? flags[address] = &flags_.emplace_back() : nullptr;
}

void HappensBefore::acquire(const Access& access) {
  if (flags_.empty()) return;
  last_search_ = {};
  for (const unsigned lane : EachLane{access.lanes}) {
    if (const Flag* flag = flag_at(access, lane, false))
      block_->warps[access.warp.index].knowledge[flag] = flag->releases;
  }
}

void HappensBefore::release(const Access& access) {
  if (block_->last_fence[0] == 0) return;
  const WarpOrder& order = block_->warps[access.warp.index];
  PublishedByScope published = order.published;
  // It is as good if each thread fences, all meet at a barrier, and then one raises the flag.
  for (unsigned scope = 0; scope < published.size(); ++scope) {
    published[scope].by_block =
        std::max(published[scope].by_block, block_->fence_before_barrier[scope]);
  }
  if (published == PublishedByScope{}) return;
  for (const unsigned lane : EachLane{access.lanes}) {
    Flag& flag = *flag_at(access, lane, true);
    flag.release(block_index_, access.warp.index, published, order.knowledge);
    flag.release(block_index_, access.warp.index, published, block_->knowledge);
  }
}

const PastLaunch& HappensBefore::launch_at(Time time) const {
  return *std::prev(std::ranges::upper_bound(launches_, time, {}, &PastLaunch::began));
}

std::uint64_t HappensBefore::block_at(Time time) const {
  return std::prev(std::ranges::upper_bound(turns_, time, {}, &Turn::began))->block;
}

bool HappensBefore::is_ordered_from_elsewhere(Record past, const Warp& warp, bool may_race) const {
  if (!is_from_running_launch(past.time()))
    return grid_->operation.after.covers(launch_at(past.time()).moment);
  return !flags_.empty() && is_handed_over(past, warp, block_at(past.time()), may_race);
}

bool HappensBefore::is_handed_over(Record past, const Warp& warp, std::uint64_t block,
                                   bool may_race) const {
  const Deed deed{block, past.thread() / warp_size, past.time(), block == block_index_};
  const Knowledge& own = block_->warps[warp.index].knowledge;
  if (was_released(own, deed) || was_released(block_->knowledge, deed)) return true;
  if (!may_race) return false;
  if (last_search_.asker != &warp || last_search_.deed != deed) {
    Knowledge known = own;
    learn(known, block_->knowledge);
    last_search_ = {&warp, deed, was_handed_over(std::move(known), deed)};
  }
  return last_search_.was_found;
}

}  // namespace sim
