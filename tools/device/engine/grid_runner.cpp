#include "engine/grid_runner.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "engine/calls.hpp"
#include "engine/device.hpp"
#include "engine/program.hpp"
#include "engine/rendezvous.hpp"
#include "engine/warp_runner.hpp"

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

class Execution::Runner {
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
    std::optional<WarpTurn> warp = {};
  };

  enum class TurnEnd : std::uint8_t { suspended, stepped_aside, ended };

 public:
  explicit Runner(Grid& grid)
      : grid_(grid), device_(*grid.device), kernel_(*grid.kernel), threads_(volume(grid.threads)) {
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

    most_resident_ =
        device_.target->multiprocessors *
        std::max(device_.target->resident_blocks_per_multiprocessor(threads_, shared_bytes_), 1);
    if (device_.is_reordered && has_handovers(kernel_)) {
      overtakers_ = std::min<std::uint64_t>(volume(grid.blocks), device_.target->multiprocessors);
      overtaking_rounds_ = 2;
    }
    restart_budget();
  }

  /// False once every block has ended.
  bool run_until(std::uint64_t suspend_at) {
    while (true) {
      if (!turn_) turn_ = next_turn();
      if (!turn_) return false;
      Block& block = *turn_->block;
      const TurnEnd end = run_block(*turn_, suspend_at);
      if (end == TurnEnd::suspended) return true;
      if (end == TurnEnd::ended) {
        device_.tell<&Observer::on_block_end>(block);
        spare_.push_back(&block);
        ++blocks_ended;
        restart_budget();
      } else {
        waiting_.insert(turn_->waits_in_front ? waiting_.begin() : waiting_.end(), &block);
      }
      // When the overtaking is over, those that took part go first.
      has_news_ = (end == TurnEnd::ended || turn_->waits_in_front) && !waiting_.empty();
      turn_.reset();
    }
  }

  std::uint64_t blocks_ended = 0;

 private:
  std::optional<BlockTurn> next_turn() {
    if (std::optional<BlockTurn> turn = overtaking_turn()) return turn;
    if (started_ < volume(grid_.blocks) && waiting_.size() < most_resident_ && !has_news_) {
      return BlockTurn{&start_block(block_in_turn(started_++))};
    }
    if (waiting_.empty()) return std::nullopt;
    Block* block = waiting_.front();
    waiting_.pop_front();
    device_.tell<&Observer::on_block_resume>(*block);
    return BlockTurn{block};
  }

  /// Lets later blocks overtake earlier ones, as they do on a GPU. All get as far as a barrier, so
  /// that any that draw numbers have theirs. Then each has two turns, the latest first: in one
  /// it finds nothing posted, and in the next what the others could post without waiting. More
  /// would only add polling to the counts.
  std::optional<BlockTurn> overtaking_turn() {
    if (started_ < overtakers_) return BlockTurn{&start_block(started_++), RunUntil::first_barrier};
    for (; overtaking_.empty() && overtaking_rounds_ > 0; --overtaking_rounds_) {
      overtaking_.swap(waiting_);
    }
    if (overtaking_.empty()) return std::nullopt;
    Block* block = overtaking_.back();
    overtaking_.pop_back();
    device_.tell<&Observer::on_block_resume>(*block);
    return BlockTurn{.block = block, .waits_in_front = true};
  }

  /// Neighbours only, since kernels that wait for an earlier block expect it to start soon.
  [[nodiscard]] std::uint64_t block_in_turn(std::uint64_t turn) const {
    return device_.is_reordered && (turn ^ 1) < volume(grid_.blocks) ? turn ^ 1 : turn;
  }

  void restart_budget() {
    deadline_ = std::min(device_.instructions + device_.instructions_per_block,
                         device_.last_allowed_instruction);
    patience_ =
        device_.instructions +
        std::min((deadline_ - std::min(deadline_, device_.instructions)) / 2, most_patience);
  }

  Block& spare_block() {
    if (!spare_.empty()) {
      Block& block = *spare_.back();
      spare_.pop_back();
      return block;
    }
    Block& block = blocks_.emplace_back();
    block.warps.resize(grid_.thread_positions.size());
    block.shared_storage.resize(shared_bytes_);
    block.shared.space = Space::shared;
    block.shared.data = block.shared_storage.data();
    block.shared.bytes = shared_bytes_;
    for (unsigned index = 0; index < block.warps.size(); ++index) {
      block.warps[index].grid = &grid_;
      block.warps[index].block = &block;
      block.warps[index].index = index;
    }
    return block;
  }

  Block& start_block(std::uint64_t index) {
    Block& block = spare_block();
    block.index = index;
    // Blocks that ran strictly in turn would never make a swap fail, and so hide a missing retry.
    // Optimised code keeps its order, so that its counts do not depend on this.
    block.gives_way = index % 2 == 0 && kernel_.program->module().is_debug && !kernel_.in_library;
    block.position = position_in(grid_.blocks, index);
    // A grid can be endless in effect without a single loop.
    if (device_.instructions > deadline_) {
      const Site site = kernel_.function->code.front().site;
      throw KernelStop{KernelStop::Reason::timeout, &block.warps.front(), 0, site, ""};
    }
    fill_with_poison(block.shared.data, block.shared.bytes);
    std::fill_n(block.shared.data + kernel_.reserved_shared.offset, kernel_.reserved_shared.bytes,
                0);
    for (Warp& warp : block.warps) {
      warp.live = static_cast<Lanes>(
          low_bits(std::min<std::uint64_t>(threads_ - warp.thread(0), warp_size)));
    }
    device_.tell<&Observer::on_block_begin>(block);
    return block;
  }

  /// A warp gets its frame only now, so that it can have the one that the last warp left warm.
  void start_warp(Warp& warp) {
    Frame& frame = grid_.frames.take(*kernel_.function);
    frame.caller = nullptr;
    frame.depth = 0;
    frame.call_site = no_site;
    enter_frame(warp, frame, warp.live);
    warp.paths.push_back({&frame, 0, warp.live});
  }

  TurnEnd run_block(BlockTurn& turn, std::uint64_t suspend_at) {
    Block& block = *turn.block;
    const std::size_t warps = block.warps.size();
    while (true) {
      for (std::size_t& done = turn.round.warps_done; done < warps; ++done) {
        Warp& warp = block.warps[device_.is_reordered ? warps - 1 - done : done];
        if (!turn.warp) {
          if (warp.live == 0) continue;
          if (warp.paths.empty()) start_warp(warp);
          turn.warp.emplace(warp);
        }
        const std::optional<WarpPause> pause = run_warp(*turn.warp, deadline_, suspend_at);
        if (!pause) return TurnEnd::suspended;
        turn.warp.reset();
        turn.round.pause = std::max(turn.round.pause, *pause);
        turn.round.any_live |= warp.live;
      }
      const auto [done, pause, any_live] = std::exchange(turn.round, {});
      if (any_live == 0) return TurnEnd::ended;
      if (pause == WarpPause::polling) return TurnEnd::stepped_aside;
      // A loop can also wait in ways that do not look like it, so once, late on, another block may
      // try.
      if (pause == WarpPause::yielded && device_.instructions > patience_) {
        patience_ = Device::unlimited;
        return TurnEnd::stepped_aside;
      }
      if (pause != WarpPause::blocked) continue;
      release_barrier(block);
      if (turn.until == RunUntil::first_barrier) return TurnEnd::stepped_aside;
    }
  }

  Grid& grid_;
  Device& device_;
  const Kernel& kernel_;
  std::uint64_t threads_;
  std::uint64_t shared_bytes_ = 0;
  std::uint64_t deadline_ = 0;
  std::uint64_t patience_ = 0;
  /// A block has ended, so those that wait get their turn before another starts.
  bool has_news_ = false;
  std::size_t most_resident_ = 0;
  std::uint64_t started_ = 0;
  std::uint64_t overtakers_ = 0;
  int overtaking_rounds_ = 0;
  std::deque<Block> blocks_;
  std::vector<Block*> spare_;
  std::deque<Block*> waiting_;
  std::deque<Block*> overtaking_;  ///< Those that still have a turn in this round.
  std::optional<BlockTurn> turn_;
};

Execution::Execution(Grid& grid) : grid_(grid), runner_(std::make_unique<Runner>(grid)) {
  grid.device->tell<&Observer::on_launch_begin>(grid);
}

Execution::~Execution() = default;

std::uint64_t Execution::blocks_ended() const { return runner_->blocks_ended; }

bool Execution::advance(std::uint64_t instructions) {
  Device& device = *grid_.device;
  std::optional<KernelStop> stop;
  try {
    if (runner_->run_until(device.instructions + instructions)) return true;
  } catch (const KernelStop& thrown) {
    stop = thrown;
  } catch (const Unsupported& problem) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site, problem.what()};
  } catch (const std::bad_alloc&) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site,
            "a kernel this large, for want of memory on this machine"};
  }
  if (stop) {
    stop_ = stop->reason;
    device.tell<&Observer::on_kernel_stop>(grid_, *stop);
  }
  device.tell<&Observer::on_launch_end>(grid_);
  return false;
}

}  // namespace sim
