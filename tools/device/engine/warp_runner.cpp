#include "engine/warp_runner.hpp"

#include <utility>

#include "engine/calls.hpp"
#include "engine/device.hpp"
#include "engine/paths.hpp"
#include "engine/program.hpp"
#include "engine/rendezvous.hpp"

namespace sim {
namespace {

constexpr std::uint64_t instructions_per_turn = 50'000;
constexpr unsigned idle_loops_per_turn = 8;

class WarpRunner {
 public:
  WarpRunner(WarpTurn& turn, std::uint64_t deadline, std::uint64_t suspend_at)
      : turn_(turn),
        warp_(*turn.warp),
        device_(*warp_.grid->device),
        deadline_(deadline),
        suspend_at_(suspend_at) {}

  std::optional<WarpPause> run() {
    if (const std::optional<Path> path = std::exchange(turn_.suspended, {})) run_path(*path);
    while (!turn_.suspended) {
      if (const std::optional<Path> path = take_next_path(warp_)) {
        run_path(*path);
        continue;
      }
      if (wake_paths(warp_, Path::State::yielded)) {
        return turn_.has_polled ? WarpPause::polling : WarpPause::yielded;
      }
      if (warp_.at_collective == 0) return WarpPause::blocked;
      break_collective_deadlock(warp_);
    }
    return std::nullopt;
  }

 private:
  Lanes guarded_lanes(const Instruction& instruction, Lanes lanes) {
    const Frame& frame = *warp_.frame;
    if ((frame.unset[instruction.guard] & lanes) != 0) {
      device_.tell<&Observer::on_unset_guard>(warp_, instruction, lanes);
    }
    const Lanes holds = true_lanes(frame.registers[instruction.guard]);
    return lanes & (instruction.guard_negated ? ~holds : holds);
  }

  void follow_unset_values(const Instruction& instruction, Lanes lanes) {
    Frame& frame = *warp_.frame;
    Lanes* marks = frame.unset.data();
    Lanes unset = 0;
    for (const Slot slot : instruction.source_registers) unset |= marks[slot];
    if ((unset & lanes) != 0) {
      device_.tell<&Observer::on_unset_sources>(warp_, instruction, lanes);
      return;
    }
    marks[instruction.results[0]] &= ~lanes;
    for (unsigned index = 1; index < instruction.result_count; ++index) {
      marks[instruction.results[index]] &= ~lanes;
    }
  }

  bool gives_way_before(const Instruction& instruction) {
    const bool swaps = instruction.atomic == AtomicOperation::compare_and_swap ||
                       instruction.atomic == AtomicOperation::exchange;
    if (!swaps || !warp_.block->gives_way) return false;
    warp_.block->gives_way = false;
    turn_.has_polled = true;
    return true;
  }

  /// Runs straight-line code, and returns the path to the warp's list when it must be looked at.
  void run_path(Path path) {
    warp_.frame = path.frame;
    const Instruction* code = path.frame->function->code.data();
    const bool is_alone = warp_.paths.empty();
    const bool tracks_unset = device_.tracks_unset;
    while (true) {
      if (device_.instructions >= suspend_at_) {
        turn_.suspended = path;
        return;
      }
      const Instruction& instruction = code[path.position];
      ++device_.instructions;
      const Lanes lanes =
          instruction.guard == discard_slot ? path.lanes : guarded_lanes(instruction, path.lanes);
      if (lanes != 0) {
        if (tracks_unset) follow_unset_values(instruction, lanes);
        if (instruction.control == Control::branch && is_alone && lanes == path.lanes &&
            code[instruction.target].rank > instruction.rank) {
          path.position = instruction.target;  // All go forward together: nothing to schedule.
          continue;
        }
        if (instruction.control != Control::none) {
          add_path(warp_, {path.frame, path.position + 1, path.lanes & ~lanes});
          path.lanes = lanes;
          steer(path, instruction);
          return;
        }
        if (instruction.is_strong && gives_way_before(instruction)) {
          path.state = Path::State::yielded;
          break;
        }
        instruction.execute(warp_, instruction, lanes);
      }
      if (!instruction.ends_basic_block) {
        ++path.position;
        continue;
      }
      // The optimiser can put a loop's last block just above its first, with no branch between.
      if (code[path.position + 1].rank <= instruction.rank) return jump(path, path.position + 1);
      ++path.position;
      if (!is_alone) break;
    }
    add_path(warp_, path);
  }

  void steer(Path path, const Instruction& instruction) {
    switch (instruction.control) {
      case Control::branch: jump(path, instruction.target); break;
      case Control::branch_table:
        for_each_value(path,
                       [&](const Path& part, std::uint64_t value) { jump_by_table(part, value); });
        break;
      case Control::call:
        check_deadline(path);
        for_each_value(path, [&](const Path& part, std::uint64_t address) {
          add_path(warp_, call_function(warp_, part, address));
        });
        break;
      case Control::ret:
        if (path.frame->caller != nullptr) {
          add_path(warp_, return_from_function(warp_, path));
          break;
        }
        [[fallthrough]];
      case Control::exit:
        exit_lanes(warp_, path);
        complete_collectives(warp_);
        break;
      case Control::barrier:
        path.state = Path::State::at_barrier;
        add_path(warp_, path);
        break;
      default: arrive_at_collective(warp_, path);
    }
  }

  /// Splits a path by the value of its instruction's first source.
  template <class Visit>
  void for_each_value(const Path& path, const Visit& visit) {
    const Source source = path.instruction().sources[0];
    const LaneValues& values = path.frame->read(source.slot);
    if (source.slot >= constant_slot) return visit(path, values[0]);
    for (Lanes left = path.lanes; left != 0;) {
      const std::uint64_t value = values[first_lane(left)] & low_bits(source.bits);
      Path part{path.frame, path.position, 0};
      for (const unsigned lane : EachLane{left}) {
        if ((values[lane] & low_bits(source.bits)) == value) part.lanes |= lane_bit(lane);
      }
      left &= ~part.lanes;
      visit(part, value);
    }
  }

  void jump_by_table(const Path& path, std::uint64_t index) {
    const auto& table = path.frame->function->branch_tables[path.instruction().target];
    if (index >= table.size()) {
      throw KernelStop{KernelStop::Reason::bad_call, &warp_, first_lane(path.lanes), path.site(),
                       ""};
    }
    jump(path, table[index]);
  }

  void jump(Path path, std::uint32_t target) {
    const bool goes_back = path.frame->function->code[target].rank <= path.instruction().rank;
    if (goes_back) {
      check_deadline(path);
      if (should_yield()) path.state = Path::State::yielded;
    }
    path.position = target;
    add_path(warp_, path);
  }

  /// Asked once for each pass of a loop. Yielding is what lets other lanes, warps and blocks
  /// release the lock or raise the flag that this loop waits for.
  bool should_yield() {
    warp_.idle_loops = warp_.polled && !warp_.changed_memory ? warp_.idle_loops + 1 : 0;
    turn_.has_polled |= warp_.polled_global_memory && warp_.idle_loops >= idle_loops_per_turn;
    warp_.polled = warp_.polled_global_memory = warp_.changed_memory = false;
    if (warp_.idle_loops < idle_loops_per_turn && device_.instructions < turn_.end) return false;
    warp_.idle_loops = 0;
    turn_.end = device_.instructions + instructions_per_turn;
    return true;
  }

  void check_deadline(const Path& path) const {
    if (device_.instructions <= deadline_) return;
    throw KernelStop{KernelStop::Reason::timeout, &warp_, first_lane(path.lanes), path.site(), ""};
  }

  WarpTurn& turn_;
  Warp& warp_;
  Device& device_;
  std::uint64_t deadline_;
  std::uint64_t suspend_at_;
};

}  // namespace

WarpTurn::WarpTurn(Warp& its_warp)
    : warp(&its_warp), end(its_warp.grid->device->instructions + instructions_per_turn) {}

std::optional<WarpPause> run_warp(WarpTurn& turn, std::uint64_t deadline,
                                  std::uint64_t suspend_at) {
  return WarpRunner(turn, deadline, suspend_at).run();
}

}  // namespace sim
