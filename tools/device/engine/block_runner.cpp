#include "engine/block_runner.hpp"

#include <algorithm>
#include <utility>

#include "engine/calls.hpp"
#include "engine/paths.hpp"
#include "engine/program.hpp"
#include "engine/rendezvous.hpp"

namespace sim {
namespace {

constexpr std::uint64_t most_patience = 100'000'000;

/// Whether blocks seem to pass data to each other while they run.
bool has_handovers(const Kernel& kernel) {
  const auto can_poll = [](const Instruction& instruction) {
    return instruction.is_strong && instruction.access == AccessKind::load &&
           instruction.space != Space::shared;
  };
  return !kernel.in_library &&
         (kernel.uses_flags || std::ranges::any_of(kernel.function->code, can_poll));
}

}  // namespace

BlockRunner::BlockRunner(Grid& grid)
    : grid_(grid),
      core_(*grid.core),
      device_(*grid.device),
      kernel_(*grid.kernel),
      threads_(volume(grid.threads)) {
  grid.shared_arrays = kernel_.shared_arrays;
  Array& dynamic = grid.shared_arrays[Program::dynamic_shared_array];
  dynamic.offset = kernel_.dynamic_shared_offset;
  dynamic.bytes = grid.dynamic_shared_bytes;
  shared_bytes_ = dynamic.offset + dynamic.bytes;

  grid.thread_positions.resize((threads_ + warp_size - 1) / warp_size);
  for (std::uint64_t thread = 0; thread < threads_; ++thread) {
    const Dim3 position = position_in(grid.threads, thread);
    for (unsigned axis = 0; axis < position.size(); ++axis) {
      grid.thread_positions[thread / warp_size][axis][thread % warp_size] = position[axis];
    }
  }

  launch_values_.resize(grid.thread_positions.size());
  most_resident_ =
      device_.target->multiprocessors * std::max(device_.target->resident_blocks_per_multiprocessor(
                                                     {threads_, kernel_.registers, shared_bytes_}),
                                                 1);
  if (device_.is_reordered && has_handovers(kernel_)) {
    overtakers_ = std::min<std::uint64_t>(volume(grid.blocks), device_.target->multiprocessors);
    overtaking_rounds_ = 2;
    is_in_turn_ = false;
  }
  restart_budget();
}

BlockRunner::Pause BlockRunner::run_until(std::uint64_t suspend_at, std::uint64_t limit) {
  while (true) {
    if (!turn_ && started_ >= limit && started_ == ended_ && started_ < volume(grid_.blocks))
      return Pause::at_limit;
    if (!turn_) turn_ = next_turn();
    if (!turn_) return Pause::ended;
    Block& block = *turn_->block;
    const TurnEnd end = run_block(*turn_, suspend_at);
    if (end == TurnEnd::suspended) return Pause::suspended;
    if (end == TurnEnd::ended) {
      core_.tell<&Observer::on_block_end>(block);
      spare_.push_back(&block);
      ++ended_;
      standstill_.forget();
      restart_budget();
    } else {
      core_.leave_to_device();
      is_in_turn_ = false;
      grid_.has_waited |= block.has_polled;
      waiting_.insert(turn_->waits_in_front ? waiting_.begin() : waiting_.end(), &block);
      stop_if_stuck(block);
    }
    // When the overtaking is over, those that took part go first.
    has_news_ = (end == TurnEnd::ended || turn_->waits_in_front) && !waiting_.empty() &&
                (waiting_.size() > 1 || waiting_.front() != restless_);
    turn_.reset();
  }
}

void BlockRunner::skip_to(std::uint64_t turn) {
  started_ = ended_ = turn;
  restart_budget();
}

void BlockRunner::stop_if_stuck(Block& block) {
  const bool can_start_another =
      started_ < volume(grid_.blocks) && waiting_.size() < most_resident_;
  if (can_start_another || !overtaking_.empty()) standstill_.forget();
  if (!standstill_.is_shown_by(block, waiting_.size())) return;
  for (const Warp& warp : block.warps) {
    const auto path = std::ranges::find(warp.paths, Path::State::ready, &Path::state);
    if (path == warp.paths.end()) continue;
    throw KernelStop{KernelStop::Reason::timeout, &warp, first_lane(path->lanes), path->site(),
                     standstill_words(volume(grid_.blocks), started_)};
  }
}

std::optional<BlockRunner::BlockTurn> BlockRunner::next_turn() {
  if (std::optional<BlockTurn> turn = overtaking_turn()) return turn;
  if (started_ < volume(grid_.blocks) && waiting_.size() < most_resident_ && !has_news_) {
    return BlockTurn{&start_block(block_in_turn(started_++))};
  }
  if (waiting_.empty()) return std::nullopt;
  Block* block = waiting_.front();
  waiting_.pop_front();
  if (block == restless_) restless_ = nullptr;
  core_.tell<&Observer::on_block_resume>(*block);
  return BlockTurn{block};
}

/// Lets later blocks overtake earlier ones, as they do on a GPU. All get as far as a barrier, so
/// that any that draw numbers have theirs. Then each has two turns, the latest first: in one
/// it finds nothing posted, and in the next what the others could post without waiting. More
/// would only add polling to the counts.
std::optional<BlockRunner::BlockTurn> BlockRunner::overtaking_turn() {
  if (started_ < overtakers_) return BlockTurn{&start_block(started_++), RunUntil::first_barrier};
  for (; overtaking_.empty() && overtaking_rounds_ > 0; --overtaking_rounds_) {
    overtaking_.swap(waiting_);
  }
  if (overtaking_.empty()) return std::nullopt;
  Block* block = overtaking_.back();
  overtaking_.pop_back();
  core_.tell<&Observer::on_block_resume>(*block);
  return BlockTurn{.block = block, .waits_in_front = true};
}

/// Neighbours only, since kernels that wait for an earlier block expect it to start soon.
std::uint64_t BlockRunner::block_in_turn(std::uint64_t turn) const {
  return device_.is_reordered && (turn ^ 1) < volume(grid_.blocks) ? turn ^ 1 : turn;
}

void BlockRunner::restart_budget() {
  deadline_ = std::min(core_.instructions + device_.instructions_per_block,
                       device_.last_allowed_instruction);
  patience_ = core_.instructions +
              std::min((deadline_ - std::min(deadline_, core_.instructions)) / 2, most_patience);
}

Block& BlockRunner::idle_block() {
  if (!spare_.empty()) return *spare_.back();
  Block& block = *spare_.emplace_back(&blocks_.emplace_back());
  block.warps.resize(grid_.thread_positions.size());
  block.shared_storage.resize(shared_bytes_);
  block.shared.space = Space::shared;
  block.shared.data = block.shared_storage.data();
  block.shared.bytes = shared_bytes_;
  for (unsigned index = 0; index < block.warps.size(); ++index) {
    block.warps[index].core = &core_;
    block.warps[index].grid = &grid_;
    block.warps[index].block = &block;
    block.warps[index].index = index;
  }
  return block;
}

Block& BlockRunner::start_block(std::uint64_t index) {
  Block& block = idle_block();
  spare_.pop_back();
  grid_.frames.start_afresh_if_idle();
  block.index = index;
  // Blocks that ran strictly in turn would never make a swap fail, and so hide a missing retry.
  // Optimised code keeps its order, so that its counts do not depend on this.
  block.gives_way = index % 2 == 0 && kernel_.program->module().is_debug && !kernel_.in_library;
  block.position = position_in(grid_.blocks, index);
  // A grid can be endless in effect without a single loop.
  if (core_.instructions > deadline_) {
    const Site site = kernel_.function->code.front().site;
    throw KernelStop{KernelStop::Reason::timeout, &block.warps.front(), 0, site, ""};
  }
  fill_with_poison(block.shared.data, block.shared.bytes);
  std::fill_n(block.shared.data + kernel_.reserved_shared.offset, kernel_.reserved_shared.bytes, 0);
  block.has_polled = block.may_be_changing = false;
  for (Warp& warp : block.warps) {
    warp.polled = warp.polled_global_memory = warp.changed_memory = false;
    warp.idle_loops = 0;
    warp.live =
        static_cast<Lanes>(low_bits(std::min<std::uint64_t>(threads_ - warp.thread(0), warp_size)));
  }
  core_.tell<&Observer::on_block_begin>(block);
  return block;
}

/// A warp gets its frame only now, so that it can have the one that the last warp left warm.
void BlockRunner::start_warp(Warp& warp) {
  LaunchValues& values = launch_values_[warp.index];
  if (!values.is_ready) run_prologue(warp);
  Frame& frame = grid_.frames.take(*kernel_.function);
  frame.read_from(*kernel_.function, values.registers.data());
  warp.launch_truths = values.truths.data();
  warp.known_places = values.places.data();
  frame.caller = nullptr;
  frame.depth = frame.stack_bytes = 0;
  frame.call_site = no_site;
  enter_frame(warp, frame, warp.live);
  add_path(warp, {&frame, 0, warp.live});
}

void BlockRunner::run_prologue(Warp& warp) {
  const Function& function = *kernel_.function;
  Frame frame;
  frame.registers.resize(function.prologue.size());
  frame.read_from(function, frame.registers.data());
  warp.frame = &frame;
  for (const Instruction& instruction : function.prologue)
    instruction.execute(warp, instruction, all_lanes);
  warp.frame = nullptr;
  LaunchValues& values = launch_values_[warp.index];
  values.is_ready = true;
  values.places.resize(function.known_places + 1);
  values.registers = std::move(frame.registers);
  for (const LaneValues& value : values.registers) values.truths.push_back(true_lanes(value));
}

[[gnu::flatten]] BlockRunner::TurnEnd BlockRunner::run_block(BlockTurn& turn,
                                                             std::uint64_t suspend_at) {
  Block& block = *turn.block;
  Core& core = core_;
  const std::span warps(block.warps);
  const bool is_reordered = device_.is_reordered;
  while (true) {
    auto [done, pause, any_live] = std::exchange(turn.round, {});
    for (; done < warps.size(); ++done) {
      Warp& warp = warps[is_reordered ? warps.size() - 1 - done : done];
      if (warp.live == 0) continue;
      if (warp.paths.empty() && !warp_turn_.suspended) start_warp(warp);
      const WarpPause own = run_warp(core, warp, warp_turn_, deadline_, suspend_at);
      if (own == WarpPause::suspended) {
        turn.round = {done, pause, any_live};
        return TurnEnd::suspended;
      }
      pause = std::max(pause, own);
      any_live |= warp.live;
    }
    if (any_live == 0) return TurnEnd::ended;
    if (pause == WarpPause::polling) return TurnEnd::stepped_aside;
    // A loop can also wait in ways that do not look like it, so once, late on, another block may
    // try.
    if (pause == WarpPause::yielded && core_.instructions > patience_) {
      patience_ = Device::unlimited;
      restless_ = &block;
      return TurnEnd::stepped_aside;
    }
    if (pause != WarpPause::blocked) continue;
    release_barrier(block);
    if (turn.until == RunUntil::first_barrier) return TurnEnd::stepped_aside;
  }
}

}  // namespace sim
