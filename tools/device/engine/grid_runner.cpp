#include "engine/grid_runner.hpp"

#include <algorithm>

#include "engine/block_runner.hpp"
#include "engine/program.hpp"
#include "engine/scouts.hpp"

namespace sim {
namespace {

/// Enough to tell how long a block is, and to have decoded what most blocks call.
constexpr std::uint64_t instructions_before_scouts = 10'000;

/// The last and the first, both ends of a row of the grid, and those at each eighth, where an index
/// or an offset in bytes passes 2^31 or 2^32.
std::vector<std::uint64_t> sampled_blocks(const Dim3& sides) {
  constexpr std::uint64_t parts = 8;
  const std::uint64_t count = volume(sides);
  std::vector<std::uint64_t> blocks;
  const auto add = [&](std::uint64_t block) {
    if (block < count && std::ranges::count(blocks, block) == 0) blocks.push_back(block);
  };
  for (const std::uint64_t block :
       {count - 1, std::uint64_t{0}, count - 2, std::uint64_t{sides[0]} - 1, count - sides[0]}) {
    add(block);
  }
  for (std::uint64_t part = 1; part < parts; ++part) add((count / parts + 1) * part);
  return blocks;
}

}  // namespace

Execution::Execution(Grid& grid)
    : grid_(grid),
      began_at_(grid.device->instructions),
      scouts_at_(began_at_ + instructions_before_scouts),
      limit_(Device::unlimited) {
  Device& device = *grid.device;
  grid.core = &device;
  grid.serial = ++device.launches;
  runner_ = std::make_unique<BlockRunner>(grid);
  device.tell<&Observer::on_launch_begin>(grid);
  device.find_watchers();
}

Execution::~Execution() = default;

std::uint64_t Execution::blocks_ended() const { return runner_->ended(); }

void Execution::steer_scouts(bool is_at_limit) {
  const std::uint64_t now = grid_.device->instructions;
  const std::uint64_t each = (now - began_at_) / runner_->started() + 1;
  if (now >= scouts_at_) {
    // A first block that is still running may yet prove long enough.
    scouts_at_ = runner_->ended() == 0 ? 2 * now - began_at_ : Device::unlimited;
    scouts_ = Scouts::if_worthwhile(grid_, *runner_, each);
    if (!scouts_) return;
    scouts_at_ = Device::unlimited;
    limit_ = runner_->started();
  }
  if (!scouts_) return;
  scouts_->expect(each);
  if (!runner_->is_in_turn() || (is_at_limit && scouts_->are_in_vain())) {
    scouts_.reset();
    limit_ = Device::unlimited;
  } else if (is_at_limit) {
    const std::uint64_t ended_before = runner_->ended();
    limit_ = scouts_->take_next_stretch();
    blocks_scouted_ += runner_->ended() - ended_before;
  }
}

void Execution::run_sample() {
  constexpr std::uint64_t for_a_launch = 3'000'000;
  constexpr std::uint64_t for_all_launches = 8'000'000;
  const Device& device = *grid_.device;
  const std::uint64_t end = std::min(began_at_ + for_a_launch, for_all_launches);
  for (const std::uint64_t block : sampled_blocks(grid_.blocks)) {
    if (device.instructions >= end) return;
    grid_.frames = {};
    runner_ = std::make_unique<BlockRunner>(grid_);
    const std::uint64_t turn = runner_->turn_of(block);
    runner_->skip_to(turn);
    try {
      // The first gets most, so that a loop over the whole input may reach its end.
      runner_->run_until(end - (end - device.instructions) / 4, turn + 1);
    } catch (const BlockGivenUp&) {
      continue;
    }
  }
}

bool Execution::run_until(std::uint64_t suspend_at) {
  if (grid_.device->runs_samples) {
    run_sample();
    return false;
  }
  do {
    const BlockRunner::Pause pause = runner_->run_until(std::min(suspend_at, scouts_at_), limit_);
    if (pause == BlockRunner::Pause::ended) return false;
    steer_scouts(pause == BlockRunner::Pause::at_limit);
  } while (grid_.device->instructions < suspend_at);
  return true;
}

bool Execution::advance(std::uint64_t instructions) {
  Device& device = *grid_.device;
  std::optional<KernelStop> stop;
  try {
    if (run_until(device.instructions + instructions)) return true;
  } catch (const KernelStop& thrown) {
    stop = thrown;
  } catch (const Unsupported& problem) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site, problem.what()};
  } catch (const std::bad_alloc&) {
    stop = {KernelStop::Reason::unsupported, nullptr, 0, no_site,
            "a kernel this large, for want of memory on this machine"};
  }
  scouts_.reset();
  if (stop) {
    stop_ = stop->reason;
    device.tell<&Observer::on_kernel_stop>(grid_, *stop);
  }
  device.tell<&Observer::on_launch_end>(grid_);
  return false;
}

}  // namespace sim
