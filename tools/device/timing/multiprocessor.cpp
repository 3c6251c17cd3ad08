#include "timing/multiprocessor.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sim::timing {
namespace {

constexpr double never = HUGE_VAL;
constexpr unsigned scoreboard_count = 6;
/// A warp cannot issue to the L1 cache while that is further behind than this.
constexpr double l1_queue_cycles = 32;

struct Place;

struct PlayedWarp {
  struct Result {
    double at = 0;
    std::uint32_t instruction = 0;
  };

  double ready_at = never;
  Unit unit = Unit::none;  ///< Of its next instruction.
  std::uint32_t next = 0;
  std::uint32_t block_end = 0;
  std::size_t blocks_entered = 0;
  const WarpScript* script = nullptr;
  Place* place = nullptr;
  unsigned number = 0;
  double last_issue = 0;
  std::uint32_t held_by = 0;  ///< The instruction that it last waited for.
  bool is_at_barrier = false;
  std::array<Result, scoreboard_count + 2> scoreboards{};
  std::vector<double> requests_taken;
  std::array<std::uint64_t, 2> local_lines{};  ///< Loaded and stored so far.
  double copies_done_at = 0;
  std::vector<double> copy_groups;
  std::vector<double> product_groups;
  std::vector<Request> waits;
  std::uint32_t arrivals = 0;
  std::optional<Line> awaited_phase;
  double could_go_on_at = 0;  ///< But for that.
};

struct PlayedPhase {
  unsigned arrivals = 0;
  double ends_at = 0;
};

/// Room for one block.
struct Place {
  std::vector<PlayedWarp> warps;
  const BlockScript* script = nullptr;
  std::unordered_map<Line, PlayedPhase> phases;
  unsigned running = 0;
  unsigned at_barrier = 0;
  double last_end = 0;
  Line disguise = 0;  ///< Makes the data of a script that is played again another block's.

  [[nodiscard]] bool has_ended(Line phase) {
    const auto needed = script->arrivals.find(phase);
    return needed == script->arrivals.end() || phases[phase].arrivals >= needed->second;
  }
};

struct Scheduler {
  double next_at = never;
  double free_at = 0;
  std::vector<PlayedWarp*> warps;
  PlayedWarp* last = nullptr;
  std::array<Server, pipe_count> pipes;
  std::array<Server, 2> banks;
};

class Multiprocessor {
 public:
  Multiprocessor(const Shift& shift, const MemorySystem::Setup& memory)
      : shift_(shift),
        code_(shift.code),
        rates_(memory.rates),
        footprint_(memory.footprint),
        memory_(memory),
        places_(std::min<std::size_t>(shift.resident, shift.blocks.size())) {
    played_.blame.resize(code_.instructions.size());
  }

  Played play() {
    unsigned warps = 0;
    for (Place& place : places_) {
      place.warps.resize(shift_.blocks[0]->warps.size());
      for (PlayedWarp& warp : place.warps) warp.number = warps++;
      start_block(place, 0);
    }
    while (true) {
      // Of several that wait for the L1 cache, the one that has waited longest goes first.
      Scheduler& scheduler = *std::ranges::min_element(schedulers_, {}, [](const Scheduler& each) {
        return std::pair(each.next_at, each.free_at);
      });
      if (scheduler.next_at != never) {
        take_turn(scheduler);
      } else if (!end_any_wait()) {
        return summed_up();
      }
    }
  }

 private:
  Scheduler& scheduler_of(const PlayedWarp& warp) {
    return schedulers_[warp.number % scheduler_count];
  }

  void wake(PlayedWarp& warp, double time) {
    warp.ready_at = time;
    Scheduler& scheduler = scheduler_of(warp);
    scheduler.next_at = std::max(std::min(scheduler.next_at, time), scheduler.free_at);
  }

  void start_block(Place& place, double time) {
    std::vector<double>& starts = played_.block_starts;
    if (starts.size() == shift_.blocks.size()) return;
    const BlockScript& script = *shift_.blocks[starts.size()];
    time = std::max(time, next_block_at_);
    // The card hands blocks out at a steady rate, and has some ready for a place that comes free.
    next_block_at_ = std::max(next_block_at_, time - shift_.block_interval * places_.size()) +
                     shift_.block_interval;
    starts.push_back(time);
    place.disguise = Line{plays_[&script]++} << 52;
    place.running = place.warps.size();
    place.script = &script;
    place.phases.clear();
    for (std::size_t index = 0; index < place.warps.size(); ++index) {
      PlayedWarp& warp = place.warps[index];
      warp = {.script = &script.warps[index],
              .place = &place,
              .number = warp.number,
              .last_issue = time,
              .requests_taken = std::vector(script.warps[index].feeds.size(), 0.5),
              .copy_groups = {},
              .product_groups = {},
              .waits = {},
              .awaited_phase = {}};
      scheduler_of(warp).warps.push_back(&warp);
      enter_next_block(warp);
      prepare(warp, time);
    }
  }

  [[nodiscard]] double possible_at(const Scheduler& scheduler, const PlayedWarp& warp) const {
    if (warp.unit < Unit::none)
      return std::max(warp.ready_at,
                      scheduler.pipes[static_cast<unsigned>(warp.unit)].free_at - 0.5);
    const bool uses_l1 = warp.unit == Unit::memory || warp.unit == Unit::shuffle;
    return uses_l1 ? std::max(warp.ready_at, memory_.l1.free_at - l1_queue_cycles) : warp.ready_at;
  }

  /// It stays with one warp for as long as that can go on, and then takes the one that has
  /// been ready longest.
  void take_turn(Scheduler& scheduler) {
    const double now = scheduler.next_at;
    PlayedWarp* chosen = scheduler.last;
    if (chosen == nullptr || now > scheduler.free_at || possible_at(scheduler, *chosen) > now) {
      chosen = nullptr;
      scheduler.next_at = never;
      for (PlayedWarp* warp : scheduler.warps) {
        const double time = possible_at(scheduler, *warp);
        scheduler.next_at = std::min(scheduler.next_at, time);
        if (time <= now && (chosen == nullptr || warp->ready_at < chosen->ready_at)) chosen = warp;
      }
      if (chosen == nullptr) return;
    }
    const double read_at = read_operands(scheduler, *chosen, now);
    scheduler.last = chosen;
    scheduler.next_at = scheduler.free_at = std::max(now + 1, read_at);
    played_.issue += scheduler.free_at - now;
    issue(scheduler, *chosen, now);
  }

  /// Each of the two banks of registers gives one operand a cycle, and an instruction has three
  /// cycles to get its own. Returns when the next can be issued.
  double read_operands(Scheduler& scheduler, const PlayedWarp& warp, double now) const {
    const MachineInstruction& instruction = code_.instructions[warp.next];
    const auto& reads =
        &warp == scheduler.last ? instruction.reads_beyond_reuse : instruction.reads;
    return std::max(scheduler.banks[0].serve(now, reads[0]),
                    scheduler.banks[1].serve(now, reads[1])) -
           2;
  }

  void issue(Scheduler& scheduler, PlayedWarp& warp, double now) {
    const std::uint32_t at = warp.next++;
    const MachineInstruction& instruction = code_.instructions[at];
    account(warp, at, now);
    const double done = carry_out(scheduler, warp, at, now);
    const auto note = [&](unsigned scoreboard, double time) {
      if (time > warp.scoreboards[scoreboard].at) warp.scoreboards[scoreboard] = {time, at};
    };
    // Operands are read when it leaves its queue.
    const double sent = instruction.unit == Unit::memory ? memory_.l1.free_at : now;
    note(instruction.source_scoreboard, std::max(sent, now) + rates_.special_interval);
    if (instruction.unit != Unit::commit_copies) note(instruction.result_scoreboard, done);

    double ready = take_waits(warp, now + instruction.stall);
    if (instruction.unit == Unit::fence || instruction.unit >= Unit::await_copies)
      ready = std::max(ready, done);
    if (warp.next == warp.block_end) {
      if (warp.blocks_entered == warp.script->way.size()) return end_warp(warp, ready);
      const std::uint32_t following = warp.next;
      enter_next_block(warp);
      if (warp.next != following) ready = std::max(ready, now + rates_.taken_branch);
    }
    warp.held_by = at;
    if (warp.awaited_phase) {
      warp.could_go_on_at = ready;
      warp.ready_at = never;
      return;
    }
    if (instruction.unit != Unit::barrier) return prepare(warp, ready);
    warp.ready_at = never;
    warp.is_at_barrier = true;
    ++warp.place->at_barrier;
    release_if_all_wait(*warp.place, done);
  }

  /// The time since the warp's last instruction goes to what held it up.
  void account(PlayedWarp& warp, std::uint32_t at, double now) {
    const double waited = std::max(warp.ready_at - warp.last_issue, 0.0);
    const double queued = now - std::exchange(warp.last_issue, now) - waited;
    for (const auto& [instruction, cycles] : {std::pair(warp.held_by, waited), {at, queued}}) {
      played_.blame[instruction] += cycles;
      const Unit unit = code_.instructions[instruction].unit;
      Wait wait = unit == Unit::barrier ? Wait::barrier : Wait::other;
      if (unit == Unit::memory || unit == Unit::await_copies) wait = Wait::memory;
      played_.waits[static_cast<unsigned>(wait)] += cycles;
    }
  }

  void enter_next_block(PlayedWarp& warp) const {
    const MachineBlock& block = code_.blocks[warp.script->way[warp.blocks_entered++]];
    warp.next = block.first;
    warp.block_end = block.end;
  }

  void prepare(PlayedWarp& warp, double ready) {
    const MachineInstruction& instruction = code_.instructions[warp.next];
    warp.unit = instruction.unit;
    for (const unsigned scoreboard : EachLane{instruction.awaited_scoreboards}) {
      const PlayedWarp::Result& result = warp.scoreboards[scoreboard];
      if (result.at <= ready) continue;
      ready = result.at;
      warp.held_by = result.instruction;
    }
    wake(warp, ready);
  }

  void release_if_all_wait(Place& place, double time) {
    if (place.at_barrier < place.running) return;
    place.at_barrier = 0;
    for (PlayedWarp& warp : place.warps) {
      if (std::exchange(warp.is_at_barrier, false)) prepare(warp, time);
    }
  }

  void meet(PlayedWarp& warp, const Request& request, double now) {
    if (request.role == Request::Role::wait) return warp.waits.push_back(request);
    ++warp.arrivals;
    Place& place = *warp.place;
    if (place.has_ended(request.first_line)) return;
    PlayedPhase& phase = place.phases[request.first_line];
    phase = {phase.arrivals + 1, std::max(phase.ends_at, now)};
    if (!place.has_ended(request.first_line)) return;
    for (PlayedWarp& other : place.warps) {
      if (other.awaited_phase == request.first_line) end_wait(other, phase.ends_at);
    }
  }

  /// A way spreads a loop's waits evenly, though its first passes may have none. So each is put off
  /// until the warp has made the arrivals that really came before it. Returns when it can go on, as
  /// far as that is known yet.
  double take_waits(PlayedWarp& warp, double ready) const {
    while (!warp.waits.empty() && warp.waits.front().arrivals_before() <= warp.arrivals &&
           !warp.awaited_phase) {
      const Line phase = warp.waits.front().first_line;
      warp.waits.erase(warp.waits.begin());
      if (!warp.place->has_ended(phase)) warp.awaited_phase = phase;
      ready = std::max(ready, warp.place->phases[phase].ends_at) + rates_.shared_latency;
    }
    return ready;
  }

  void end_wait(PlayedWarp& warp, double time) {
    warp.awaited_phase.reset();
    prepare(warp, std::max(warp.could_go_on_at, time + rates_.shared_latency));
  }

  /// Ways are only estimated, and may be cut short, so an arrival can fail to come.
  bool end_any_wait() {
    bool has_ended = false;
    for (Place& place : places_) {
      for (PlayedWarp& warp : place.warps) {
        if (!warp.awaited_phase) continue;
        end_wait(warp, place.phases[*warp.awaited_phase].ends_at);
        has_ended = true;
      }
    }
    return has_ended;
  }

  /// All four warps read the tiles together, at one line of shared memory a cycle.
  double multiply_tiles(Scheduler& scheduler, PlayedWarp& warp, const MachineInstruction& product,
                        double now) const {
    constexpr double lines_of_a_row = 0.25;
    const double rows_in_shared = product.product_cols + (product.takes_registers ? 0 : 64);
    const double done = scheduler.pipes[static_cast<unsigned>(Unit::tensor)].serve(
        now, std::max(product.product_cols * rates_.warpgroup_interval,
                      rows_in_shared * lines_of_a_row));
    if (product.commits_products) warp.product_groups.push_back(done + rates_.warpgroup_latency);
    return now;
  }

  void end_warp(PlayedWarp& warp, double time) {
    Scheduler& scheduler = scheduler_of(warp);
    std::erase(scheduler.warps, &warp);
    scheduler.last = nullptr;
    for (const auto& result : std::span(warp.scoreboards).first(scoreboard_count))
      time = std::max(time, result.at);
    warp.awaited_phase.reset();
    Place& place = *warp.place;
    place.last_end = std::max(place.last_end, time);
    played_.cycles = std::max(played_.cycles, time);
    if (--place.running > 0) return release_if_all_wait(place, time);
    start_block(place, place.last_end + rates_.block_turnover +
                           rates_.warp_turnover * static_cast<double>(place.warps.size()));
  }

  /// Returns when its result is there.
  double carry_out(Scheduler& scheduler, PlayedWarp& warp, std::uint32_t at, double now) {
    const MachineInstruction& instruction = code_.instructions[at];
    if (instruction.product_cols != 0) return multiply_tiles(scheduler, warp, instruction, now);
    switch (instruction.unit) {
      case Unit::await_products: {
        const std::size_t left = instruction.groups_left;
        return left < warp.product_groups.size() ? warp.product_groups.rbegin()[left] : now;
      }
      case Unit::none: return now + rates_.special_latency;
      case Unit::shuffle: return memory_.use_banks(now, 1, rates_.shuffle_latency);
      case Unit::fence: return now + rates_.fence_latency;
      case Unit::barrier:
        return barriers_.serve(now, rates_.barrier_interval) + rates_.barrier_latency;
      case Unit::commit_copies: warp.copy_groups.push_back(warp.copies_done_at); return now;
      case Unit::await_copies: {
        if (!warp.place->script->arrivals.empty() && instruction.is("SYNCS"))
          return request(warp, at, now);
        const std::size_t left = instruction.groups_left;
        if (left == 0) return warp.copies_done_at;
        return left < warp.copy_groups.size() ? warp.copy_groups.rbegin()[left] : now;
      }
      case Unit::constant: return std::max(now + rates_.constant_latency, request(warp, at, now));
      case Unit::memory: {
        const double done =
            instruction.is_local ? use_stack(warp, at, now) : request(warp, at, now);
        if (!instruction.is_async_copy) return done;
        warp.copies_done_at = std::max(warp.copies_done_at, done);
        return now;
      }
      default: {
        const auto pipe = static_cast<unsigned>(instruction.unit);
        scheduler.pipes[pipe].serve(now, intervals_[pipe] * instruction.passes);
        return now + rates_.special_latency;
      }
    }
  }

  double request(PlayedWarp& warp, std::uint32_t at, double now) {
    const std::uint32_t number = shift_.writer.feed_of(at);
    const Feed& feed = warp.script->feeds[number];
    double& taken = warp.requests_taken[number];
    auto index = static_cast<std::size_t>(taken);
    taken += feed.pace;
    double done = now;
    // An instruction in which no lane takes part still passes through the L1 cache.
    if (index == static_cast<std::size_t>(taken) && code_.instructions[at].unit == Unit::memory &&
        number != 0)
      done = memory_.use_banks(now, 1, rates_.shared_latency);
    for (; index < static_cast<std::size_t>(taken); ++index) {
      const Request& next = feed.requests[index % feed.requests.size()];
      if (next.role == Request::Role::access) {
        done = std::max(done, serve(*warp.place, code_.instructions[at], next, now));
      } else {
        meet(warp, next, done);  // A copy's bytes count at its barrier once they have all come.
      }
    }
    return done;
  }

  double serve(const Place& place, const MachineInstruction& instruction, const Request& request,
               double now) {
    const Pattern& pattern = shift_.sample.patterns[request.pattern];
    if (pattern.space == Space::constant)
      return constants_.serve(now, pattern.passes * rates_.constant_interval);
    if (pattern.space == Space::global) {
      const auto reuse = footprint_.allocations.find(allocation_of(request.first_line));
      const bool is_common = reuse != footprint_.allocations.end() && reuse->second.is_small;
      return memory_.access(now, instruction, pattern,
                            request.first_line | (is_common ? 0 : place.disguise),
                            shift_.sample.touches_of(pattern));
    }
    if (instruction.is_retried) {
      const double passes = pattern.lanes_in_word * rates_.retry_interval + pattern.conflicts;
      return memory_.use_banks(now, passes, rates_.shared_latency) +
             (pattern.lanes_in_word - 1) * rates_.retry_latency;
    }
    const bool takes_turns = pattern.kind == AccessKind::atomic && !instruction.is_increment;
    // ptxas joins neighbouring loads. Even if all lanes want the same 16 bytes, those take 2
    // passes.
    const unsigned passes = takes_turns ? pattern.lanes_in_bank : pattern.passes;
    return memory_.use_banks(now, std::max(passes, instruction.bytes / 8U), rates_.shared_latency);
  }

  /// Spills have no PTX, so all of local memory is taken to be walked in order.
  double use_stack(PlayedWarp& warp, std::uint32_t at, double now) {
    static constexpr std::array<Touch, 4> whole_lines{
        {{0, 15, line_bytes}, {1, 15, line_bytes}, {2, 15, line_bytes}, {3, 15, line_bytes}}};
    const MachineInstruction& instruction = code_.instructions[at];
    const std::uint8_t lines = instruction.bytes / 4;
    const std::uint64_t frame_lines = shift_.local_bytes / 4 + 1;
    std::uint64_t& walked = warp.local_lines[instruction.is_store ? 1 : 0];
    const Line first = line_at(local_memory, 0) + warp.number * frame_lines + walked % frame_lines;
    walked += lines;
    const Pattern pattern{.kind = instruction.is_store ? AccessKind::store : AccessKind::load,
                          .passes = lines};
    return memory_.access(now, instruction, pattern, first, std::span(whole_lines).first(lines));
  }

  Played summed_up() {
    played_.issue /= scheduler_count;
    for (const Scheduler& scheduler : schedulers_) {
      for (unsigned pipe = 0; pipe < pipe_count; ++pipe)
        played_.pipes[pipe] += scheduler.pipes[pipe].busy / scheduler_count;
    }
    played_.l1 = memory_.l1.busy;
    played_.constant = constants_.busy;
    played_.link = std::max(memory_.link_in.busy, memory_.link_out.busy);
    played_.l2 = memory_.l2.busy;
    played_.atomics = memory_.hot_place.busy;
    played_.dram = memory_.dram.busy;
    played_.totals = memory_.totals;
    played_.cycles = std::max({played_.cycles, memory_.link_out.free_at, memory_.l2.free_at,
                               memory_.dram.free_at, memory_.hot_place.free_at});
    return std::move(played_);
  }

  const Shift& shift_;
  const MachineCode& code_;
  const Rates& rates_;
  const Footprint& footprint_;
  std::array<double, pipe_count> intervals_{
      rates_.fp32_interval, rates_.integer_interval, rates_.multiply_interval, rates_.fp64_interval,
      rates_.fp16_interval, rates_.special_interval, rates_.tensor_interval};
  MemorySystem memory_;
  Server constants_;
  Server barriers_;
  std::vector<Place> places_;
  std::array<Scheduler, scheduler_count> schedulers_;
  std::map<const BlockScript*, unsigned> plays_;
  double next_block_at_ = 0;
  Played played_;
};

}  // namespace

Played play(const Shift& shift, const MemorySystem::Setup& memory) {
  return Multiprocessor(shift, memory).play();
}

}  // namespace sim::timing
