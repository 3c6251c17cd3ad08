#include "timing/sampling.hpp"

#include <cmath>
#include <ranges>

#include "engine/block_runner.hpp"
#include "engine/clusters.hpp"

namespace sim::timing {
namespace {

// In the engine's instructions, so that every machine takes the same sample.
constexpr std::uint64_t usual_budget = 6'000'000;
constexpr std::uint64_t budget_for_neighbours = 40'000'000;
constexpr std::uint64_t longest_block = 150'000'000;
constexpr std::uint64_t longest_cheap_block = 150'000;
constexpr std::uint64_t most_typical_blocks = 256;

bool draws_ticket(const Instruction& instruction) {
  return counts(instruction) && instruction.result_count != 0 && instruction.space != Space::shared;
}

std::uint64_t stretches_run(const BlockTrace& block) {
  std::uint64_t runs = 0;
  for (const WarpTrace& warp : block.warps) {
    for (const auto& [stretch, count] : warp.runs) runs += count;
  }
  return runs;
}

void keep_one_share(BlockTrace& block, std::uint64_t shares) {
  const auto share = [&](std::uint64_t& count) { count = (count + shares - 1) / shares; };
  for (WarpTrace& warp : block.warps) {
    for (auto& [stretch, count] : warp.runs) share(count);
    warp.kept_requests = 0;
    for (auto& [line, requests] : warp.requests) {
      share(requests.count);
      requests.kept.resize(std::min(requests.kept.size(), requests.count));
      warp.kept_requests += requests.kept.size();
    }
  }
  for (auto& [stretch, count] : block.lanes) share(count);
  block.tensor_flops /= static_cast<double>(shares);
}

class SampleTaker {
 public:
  SampleTaker(Grid& grid, Recorder& recorder, Sample& sample)
      : grid_(grid), recorder_(recorder), sample_(sample), runner_(grid) {}

  /// For blocks that may need those before them, or all others.
  void take_first_blocks() {
    const std::uint64_t count = std::min(blocks_, most_typical_blocks);
    // One that waits lets later ones start.
    for (std::uint64_t index = 0; index < count; ++index) sample_.blocks[index];
    BlockRunner::Pause pause = BlockRunner::Pause::at_limit;
    while (pause == BlockRunner::Pause::at_limit && runner_.ended() < count &&
           (has_room() || runner_.ended() < 2))
      pause = runner_.run_until(start_ + longest_block, runner_.ended() + 1);
    std::erase_if(sample_.blocks, [&](const auto& block) {
      return block.second.warps.empty() || (!block.second.has_ended && runner_.ended() > 0);
    });
    for (const auto& [index, block] : sample_.blocks) {
      sample_.typical.push_back(&block);
      if (index < 8) sample_.neighbours[0].push_back(&block);
    }
    blocks_run_ = runner_.started();
    // The first blocks do not show how far the rest reach.
    for (auto& [serial, extent] : sample_.extents) {
      if (blocks_run_ < blocks_) extent = {0, grid_.device->memory.allocations()[serial].bytes};
    }
    share_out_queue();
  }

  void take_spread_blocks() {
    const Dim3& sides = grid_.blocks;
    const std::array<std::uint64_t, 3> steps{1, sides[0], std::uint64_t{sides[0]} * sides[1]};
    // A multiple of the row's length, so that the row begins where a line of memory may.
    constexpr std::uint32_t longest_row = 8;
    Dim3 corner{};
    std::uint64_t middle = 0;
    for (unsigned axis = 0; axis < corner.size(); ++axis) {
      corner[axis] = sides[axis] / 2 / longest_row * longest_row;
      middle += corner[axis] * steps[axis];
    }
    const BlockTrace* first = run(middle);
    const std::uint32_t row = spent() < longest_cheap_block ? longest_row : 2;
    const auto has_time = [&] { return first->has_ended && spent() < budget_for_neighbours; };
    for (unsigned axis = 0; axis < corner.size(); ++axis) {
      for (std::uint32_t step = 0; step < std::min(row, sides[axis] - corner[axis]); ++step) {
        if (step == 0 || has_time())
          sample_.neighbours[axis].push_back(run(middle + step * steps[axis]));
      }
    }
    // These show how far the launch reaches in memory.
    for (const std::uint64_t index : {blocks_ - 1, std::uint64_t{0}}) {
      if (has_time()) run(index);
    }
    if (has_time()) take_typical_blocks();
    if (sample_.typical.empty()) sample_.typical.push_back(first);
    for (const auto& [index, block] : sample_.blocks)
      sample_.has_heavy_block |= stretches_run(block) > 2 * stretches_run(*sample_.typical[0]);
  }

  [[nodiscard]] double effort_of_a_block() const {
    return static_cast<double>(spent() + 2 * recorder_.lines_touched()) /
           static_cast<double>(std::max<std::uint64_t>(blocks_run_, 1));
  }

 private:
  /// If it came first. A loop that only appends to a list also draws tickets.
  bool would_second_do_as_much(const BlockTrace& first) {
    if (blocks_ < 2 || cluster_size_ > 1) return false;
    recorder_.end();
    const BlockTrace& second = trial_.blocks[1];
    recorder_.begin(trial_);
    grid_.frames = {};
    BlockRunner runner(grid_);
    runner.skip_to(1);
    runner.run_until(grid_.device->instructions + usual_budget, 2);
    return !second.has_ended || 2 * stretches_run(second) > stretches_run(first);
  }

  /// Here the first block empties a queue of work, which on a card all blocks would share.
  void share_out_queue() {
    const auto takes_from_queue = [](const Instruction& instruction) {
      return draws_ticket(instruction) && instruction.is_in_loop;
    };
    BlockTrace& first = sample_.blocks.begin()->second;
    const bool has_done_all =
        !first.has_ended || (sample_.typical.size() > 1 &&
                             stretches_run(first) > 8 * stretches_run(*sample_.typical[1]));
    if (!has_done_all || std::ranges::none_of(grid_.kernel->function->code, takes_from_queue) ||
        !would_second_do_as_much(first))
      return;
    keep_one_share(first, blocks_);
    sample_.typical = sample_.neighbours[0] = {&first};
    blocks_run_ = blocks_;
  }

  /// Steps of the golden ratio spread evenly however soon they stop, and follow no row or column.
  void take_typical_blocks() {
    constexpr double golden_ratio = 0.6180339887498949;
    const std::uint64_t end = spent() + usual_budget;
    std::set<std::uint64_t> taken;
    for (std::uint64_t turn = 1; taken.size() < std::min(blocks_, most_typical_blocks); ++turn) {
      if (taken.size() >= 2 && (spent() > end || recorder_.is_full() || !is_between_blocks_)) break;
      const double place = std::fmod(static_cast<double>(turn) * golden_ratio, 1);
      const auto index = static_cast<std::uint64_t>(place * static_cast<double>(blocks_));
      if (!taken.insert(index).second) continue;
      if (const BlockTrace* block = run(index); !block->warps.empty())
        sample_.typical.push_back(block);
    }
  }

  const BlockTrace* run(std::uint64_t index) {
    const auto [trace, is_new] = sample_.blocks.try_emplace(index);
    if (is_new && is_between_blocks_) {
      const std::uint64_t turn = runner_.turn_of(index);
      for (unsigned rank = 0; rank < cluster_size_; ++rank)
        sample_.blocks[block_of_cluster(grid_, turn / cluster_size_, rank)];
      runner_.skip_to(turn);
      is_between_blocks_ = runner_.run_until(grid_.device->instructions + longest_block,
                                             turn + 1) != BlockRunner::Pause::suspended;
      blocks_run_ += cluster_size_;
    }
    return &trace->second;
  }

  [[nodiscard]] std::uint64_t spent() const { return grid_.device->instructions - start_; }
  [[nodiscard]] bool has_room() const { return spent() < usual_budget && !recorder_.is_full(); }

  Grid& grid_;
  Recorder& recorder_;
  Sample& sample_;
  Sample trial_;
  BlockRunner runner_;
  std::uint64_t blocks_ = volume(grid_.blocks);
  std::uint64_t cluster_size_ = volume(grid_.cluster);
  std::uint64_t start_ = grid_.device->instructions;
  std::uint64_t blocks_run_ = 0;
  bool is_between_blocks_ = true;
};

/// Whether a block's work may depend on which others have run, as with flags and tickets.
bool depends_on_order(const GridPlan& plan) {
  const auto hears_of_others = [](const Instruction& instruction) {
    return instruction.space != Space::shared &&
           (instruction.is_awaited || draws_ticket(instruction));
  };
  return plan.grid_workspace != 0 ||
         std::ranges::any_of(plan.kernel->function->code, hears_of_others);
}

}  // namespace

std::optional<Sample> take_sample(const GridPlan& plan, Recorder& recorder) {
  Device& device = *plan.device;
  Grid grid{plan};
  grid.core = &device;
  grid.serial = ++device.launches;
  const std::size_t printed = device.printed.size();
  const std::size_t allocations = device.memory.allocations().size();
  const DeviceHeap heap = device.heap;
  device.heap.is_rehearsal = true;
  std::optional<Sample> sample = Sample{};
  recorder.begin(*sample);
  device.tell<&Observer::on_launch_begin>(grid);
  device.find_watchers();
  bool is_whole = true;
  try {
    SampleTaker taker(grid, recorder, *sample);
    if (depends_on_order(plan)) {
      taker.take_first_blocks();
    } else {
      taker.take_spread_blocks();
    }
    sample->effort = taker.effort_of_a_block();
    sample->blocks_have_waited = grid.has_waited;
  } catch (const KernelStop&) {
    is_whole = false;
  } catch (const Unsupported&) {
    is_whole = false;
  }
  recorder.end();
  device.printed.resize(std::min(printed, device.printed.size()));
  device.heap = heap;
  for (Allocation& allocation : device.memory.allocations() | std::views::drop(allocations)) {
    if (allocation.origin == Origin::heap) device.memory.free(allocation);
  }
  if (!is_whole) sample.reset();
  return sample;
}

}  // namespace sim::timing
