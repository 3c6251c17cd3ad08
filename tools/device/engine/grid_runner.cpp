#include "engine/grid_runner.hpp"

#include <algorithm>
#include <deque>

#include "engine/calls.hpp"
#include "engine/device.hpp"
#include "engine/program.hpp"
#include "engine/rendezvous.hpp"
#include "engine/warp_runner.hpp"

namespace sim {
namespace {

constexpr std::uint64_t most_patience = 100'000'000;

/// How far a block may run before it steps aside, if nothing makes it wait.
enum class RunUntil : std::uint8_t { first_barrier, end };

/// Whether blocks seem to pass data to each other while they run.
bool has_handovers(const Kernel& kernel) {
  const auto can_poll = [](const Instruction& instruction) {
    return instruction.is_strong && instruction.access == AccessKind::load &&
           instruction.space != Space::shared;
  };
  return !kernel.in_library &&
         (kernel.uses_flags || std::ranges::any_of(kernel.function->code, can_poll));
}

class GridRunner {
 public:
  explicit GridRunner(Grid& grid)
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
  }

  void run() {
    const std::size_t most_resident =
        device_.target->multiprocessors *
        std::max(device_.target->resident_blocks_per_multiprocessor(threads_, shared_bytes_), 1);
    std::uint64_t started = 0;
    std::deque<Block*> waiting;
    restart_budget();
    if (device_.is_reordered && has_handovers(kernel_)) {
      started = std::min<std::uint64_t>(volume(grid_.blocks), device_.target->multiprocessors);
      waiting = run_latest_first(started);
    }
    while (started < volume(grid_.blocks) || !waiting.empty()) {
      Block* block = nullptr;
      if (started < volume(grid_.blocks) && waiting.size() < most_resident && !has_news_) {
        block = &start_block(block_in_turn(started++));
      } else {
        block = waiting.front();
        waiting.pop_front();
        device_.tell<&Observer::on_block_resume>(*block);
      }
      const bool has_ended = take_turn(*block, RunUntil::end);
      if (!has_ended) waiting.push_back(block);
      has_news_ = has_ended && !waiting.empty();
    }
  }

 private:
  /// Lets later blocks overtake earlier ones, as they do on a GPU. All get as far as a barrier, so
  /// that any that draw numbers have theirs. Then each has two turns, the latest first: in one
  /// it finds nothing posted, and in the next what the others could post without waiting. More
  /// would only add polling to the counts. Returns the blocks that have not ended, earliest first.
  std::deque<Block*> run_latest_first(std::uint64_t count) {
    std::deque<Block*> waiting;
    for (std::uint64_t index = 0; index < count; ++index) {
      Block& block = start_block(index);
      if (!take_turn(block, RunUntil::first_barrier)) waiting.push_back(&block);
    }
    for (int round = 0; round < 2; ++round) {
      std::deque<Block*> unfinished;
      for (; !waiting.empty(); waiting.pop_back()) {
        Block& block = *waiting.back();
        device_.tell<&Observer::on_block_resume>(block);
        if (!take_turn(block, RunUntil::end)) unfinished.push_front(&block);
      }
      waiting.swap(unfinished);
    }
    has_news_ = !waiting.empty();
    return waiting;
  }

  /// True if the block has ended.
  bool take_turn(Block& block, RunUntil until) {
    if (!run_block(block, until)) return false;
    device_.tell<&Observer::on_block_end>(block);
    spare_.push_back(&block);
    restart_budget();
    return true;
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

  /// False if the block should step aside for others.
  bool run_block(Block& block, RunUntil until) {
    while (true) {
      WarpPause pause = WarpPause::blocked;
      Lanes any_live = 0;
      const std::size_t warps = block.warps.size();
      for (std::size_t turn = 0; turn < warps; ++turn) {
        Warp& warp = block.warps[device_.is_reordered ? warps - 1 - turn : turn];
        if (warp.live == 0) continue;
        if (warp.paths.empty()) start_warp(warp);
        pause = std::max(pause, run_warp(warp, deadline_));
        any_live |= warp.live;
      }
      if (any_live == 0) return true;
      if (pause == WarpPause::polling) return false;
      // A loop can also wait in ways that do not look like it, so once, late on, another block may
      // try.
      if (pause == WarpPause::yielded && device_.instructions > patience_) {
        patience_ = Device::unlimited;
        return false;
      }
      if (pause != WarpPause::blocked) continue;
      release_barrier(block);
      if (until == RunUntil::first_barrier) return false;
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
  std::deque<Block> blocks_;
  std::vector<Block*> spare_;
};

}  // namespace

std::optional<KernelStop::Reason> run_grid(Grid& grid) {
  GridRunner runner(grid);
  Device& device = *grid.device;
  std::optional<KernelStop> stop;
  device.tell<&Observer::on_launch_begin>(grid);
  try {
    runner.run();
  } catch (const KernelStop& thrown) {
    stop = thrown;
  } catch (const Unsupported& problem) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site, problem.what()};
  } catch (const std::bad_alloc&) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site,
            "a kernel this large, for want of memory on this machine"};
  }
  if (stop) device.tell<&Observer::on_kernel_stop>(grid, *stop);
  device.tell<&Observer::on_launch_end>(grid);
  return stop ? std::optional(stop->reason) : std::nullopt;
}

}  // namespace sim
