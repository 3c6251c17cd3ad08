// Accesses that conflict while nothing orders them: between threads, and between streams.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/checks.hpp"
#include "checks/race/async_copy_check.hpp"
#include "checks/race/transfers.hpp"
#include "checks/race/word_check.hpp"
#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

constexpr const char* stream_cause =
    "Work in different streams can run in any order. Put both in one stream, or record an event "
    "after the first and make the second's stream wait for it. In a graph, make one node depend on "
    "the other.";

struct RegionHistory {
  explicit RegionHistory(std::uint64_t bytes) : records(bytes) {}

  RecordTable records;
  Clock launches;  ///< Those that have touched it.
  PendingTransfers transfers;
  // Found once for each launch.
  std::uint64_t looked_at_in = 0;
  bool has_concurrent_transfers = false;
};

/// The last thing that each lane of a warp loaded from one region.
struct LastLoad {
  const Region* region = nullptr;
  Lanes lanes = 0;
  Site site = no_site;
  LaneValues offsets{};
};

/// Those of a few regions, as a first guess may be followed by loads that look up what it means.
class LastLoads {
 public:
  LastLoad* find(const Region& region) {
    const auto found = std::ranges::find(loads_, &region, &LastLoad::region);
    return found == loads_.end() ? nullptr : &*found;
  }
  void note(const Access& access) {
    LastLoad* last = find(access.region);
    if (last == nullptr) last = &loads_[oldest_++ % loads_.size()];
    *last = {&access.region, access.lanes, access.site(), access.offsets};
  }

 private:
  std::array<LastLoad, 8> loads_;
  std::size_t oldest_ = 0;
};

const char* past_tense(Touch touch) {
  if (touch == Touch::strong_write) return "updated";
  return writes(touch) ? "wrote" : "read";
}

class RaceCheck : public Observer {
 public:
  explicit RaceCheck(CheckContext context) : context_(context), copies_(context, order_) {}

  void on_launch_begin(const Grid& grid) override {
    ++launch_number_;
    order_.begin_launch(grid);
  }
  void on_block_begin(Block& block) override {
    order_.begin_block(block);
    copies_.begin_block(block);
  }
  void on_block_resume(Block& block) override { order_.resume_block(block); }
  void on_barrier(Block& /*block*/) override { order_.pass_barrier(); }
  void on_collective(Warp& warp, const Party& party) override { order_.converge(warp, party); }
  void on_fence(Warp& warp, bool is_device_wide) override { order_.fence(warp, is_device_wide); }

  void on_copies_committed(Warp& warp, Lanes lanes) override {
    AsyncCopyCheck::commit(warp, lanes);
  }
  void on_copies_awaited(Warp& warp, Lanes lanes, unsigned groups_left) override {
    copies_.await(warp, lanes, groups_left);
  }
  void on_copies_tied(Warp& warp, unsigned lane, BarrierPhase phase) override {
    copies_.tie(warp, lane, phase);
  }
  void on_phase_reached(Warp& warp, BarrierPhase phase) override {
    AsyncCopyCheck::reach(*warp.block, phase);
  }

  void on_launch_end(const Grid& /*grid*/) override {
    for (const auto& [tally, read_site] : reads_against_atomics_) {
      tally->is_withdrawn = peeking_sites_.contains(read_site) && !certain_.contains(tally);
    }
    reads_against_atomics_.clear();
    peeking_sites_.clear();
    certain_.clear();
  }

  void on_access(const Access& access) override {
    if (access.region.space == Space::local) return;
    const Grid& grid = *access.warp.grid;
    // The libraries' own protocols in shared memory are theirs to get right.
    if (access.region.space == Space::shared && grid.kernel->in_library) return;
    auto& history = access.region.attached<RegionHistory>(access.region.bytes);
    if (history.looked_at_in != launch_number_) {
      history.looked_at_in = launch_number_;
      history.launches.include(grid.operation.moment);
      history.has_concurrent_transfers = history.transfers.may_overlap(grid.operation);
    }
    if (history.has_concurrent_transfers) check_against_transfers(access, history.transfers);
    if (grid.kernel->uses_atomics) notice_peeks(access);
    copies_.check(access, history.records);

    const Touch touch = touch_of(access);
    if (is_strong(touch) && access.kind() != AccessKind::store) order_.acquire(access);
    check_words(access, history.records, order_, conflicts_);
    if (touch == Touch::strong_write) order_.release(access);
    for (const Conflict& conflict : conflicts_) report(access, conflict);
    conflicts_.clear();
  }

  void on_transfer(const Transfer& transfer) override {
    if (transfer.from != nullptr)
      check_transfer(transfer, *transfer.from, transfer.from_offset, false);
    if (transfer.to != nullptr) check_transfer(transfer, *transfer.to, transfer.to_offset, true);
  }

 private:
  /// A look at a word just before an `atomicCAS` or `atomicMax` on it is only a first guess, which
  /// the atomic corrects. Such loads may race with atomics.
  void notice_peeks(const Access& access) {
    auto& loads = access.warp.attached<LastLoads>();
    if (access.kind() == AccessKind::load) loads.note(access);
    const AtomicOperation operation = access.instruction.atomic;
    const bool counts = operation == AtomicOperation::add || operation == AtomicOperation::inc ||
                        operation == AtomicOperation::dec;
    if (access.kind() != AccessKind::atomic || counts) return;
    const LastLoad* last = loads.find(access.region);
    if (last == nullptr) return;
    for (const unsigned lane : EachLane{last->lanes & access.lanes}) {
      if (last->offsets[lane] == access.offsets[lane]) peeking_sites_.insert(last->site);
    }
  }

  void report(const Access& access, const Conflict& conflict) {
    const Record past = conflict.past;
    const Touch touch = touch_of(access);
    const bool is_same_launch = order_.is_from_running_launch(past.time());
    if (is_same_launch && access.warp.grid->kernel->in_library && access.site() == no_site &&
        past.site() == no_site)
      return;
    const Site other = site_of(past);
    Tally& tally = context_.findings.in_kernel("race", access.warp, lane_bit(conflict.lane),
                                               access.site(), other);
    if (is_same_launch && touch == Touch::read && past.touch() == Touch::strong_write) {
      reads_against_atomics_.emplace(&tally, access.site());
    } else if (is_same_launch && touch == Touch::strong_write && past.touch() == Touch::read) {
      reads_against_atomics_.emplace(&tally, past.site());
    } else {
      certain_.insert(&tally);
    }
    if (!tally.needs_explanation()) return;

    const Warp& warp = access.warp;
    const std::uint64_t block = is_same_launch ? order_.block_at(past.time()) : 0;
    const std::string rival = is_same_launch ? thread_name(*warp.grid, block, past.thread())
                                             : "a kernel in another stream";
    const std::uint64_t offset = std::max(4 * conflict.word, access.offsets[conflict.lane]);
    tally.explanation.title =
        access.region.space == Space::shared ? "race on shared memory" : "race on global memory";
    tally.explanation.message =
        fmt::format("{} {} {}, which {} {} on {}, and nothing orders the two.",
                    capitalised(thread_name(warp, conflict.lane)), past_tense(touch),
                    element_name(context_, access, offset), rival, past_tense(past.touch()),
                    other == tally.site ? "this line too" : line_name(context_, other));
    tally.explanation.cause =
        is_same_launch ? cause_within_launch(access, past, block) : stream_cause;
  }

  [[nodiscard]] const char* cause_within_launch(const Access& access, Record past,
                                                std::uint64_t block) const {
    const bool is_other_block = block != access.warp.block->index;
    if (access.region.space == Space::shared &&
        (copies_.starts_copies(access.site()) || copies_.starts_copies(past.site()))) {
      return AsyncCopyCheck::between_threads_cause;
    }
    if (is_other_block && access.warp.grid->grid_workspace != 0 && past.site() != access.site()) {
      return "__syncthreads() holds only one block. This launch is cooperative, so put grid.sync() "
             "between the two.";
    }
    if (access.warp.grid->kernel->uses_flags &&
        (is_other_block || access.region.space == Space::global)) {
      return "A flag or a lock orders other data only if __threadfence() comes between writing the "
             "data and "
             "setting the flag. Without a flag, use an atomic or a second launch.";
    }
    if (!is_other_block && past.thread() / warp_size == access.warp.index &&
        access.instruction.is_volatile) {
      return "The lanes of a warp need not run in step, and volatile does not make them: put "
             "__syncwarp() between the two, or __syncthreads() if other warps use this memory too.";
    }
    const bool both_write = writes(past.touch()) && writes(touch_of(access));
    if (past.site() == access.site() && access.region.space == Space::shared && !both_write) {
      return "If each pass of a loop reads what the last one wrote, put __syncthreads() between "
             "the passes. "
             "If threads add to one element, use an atomic.";
    }
    if (past.site() == access.site()) {
      return "Each element needs one writer, and no reader while it is written: check the index, "
             "or use an "
             "atomic if threads must share it.";
    }
    if (is_other_block) {
      return "Blocks run in any order, and __syncthreads() holds only one block: use an atomic, or "
             "a second launch. A flag that one block polls for another must be volatile or atomic.";
    }
    return "Threads do not run in step: put __syncthreads() between the two, also between one pass "
           "of a loop and the next. If the two were never meant to meet, check the indices.";
  }

  [[nodiscard]] Site site_of(Record past) const {
    return past.site() != no_site ? past.site()
                                  : context_.host_calls.site_of(order_.launch_at(past.time()).call);
  }

  void check_against_transfers(const Access& access, const PendingTransfers& transfers) {
    const Touch touch = touch_of(access);
    for (const unsigned lane : EachLane{access.lanes}) {
      const auto* copy = transfers.racing(access.warp.grid->operation, writes(touch),
                                          access.offsets[lane], access.bytes());
      if (copy == nullptr) continue;
      const Site other = context_.host_calls.site_of(copy->call);
      Tally& tally =
          context_.findings.in_kernel("race", access.warp, lane_bit(lane), access.site(), other);
      if (!tally.needs_explanation()) continue;
      tally.explanation = {
          "race with a copy",
          fmt::format("{} {} {}, which the call on {} may still be {} in another stream.",
                      capitalised(thread_name(access.warp, lane)), past_tense(touch),
                      element_name(context_, access, access.offsets[lane]),
                      line_name(context_, other), copy->writes ? "writing" : "reading"),
          stream_cause};
    }
  }

  /// A kernel's access to these bytes that `operation` is not ordered after.
  std::optional<Record> racing_record(RecordTable& records, const Operation& operation,
                                      bool is_write, std::uint64_t offset,
                                      std::uint64_t bytes) const {
    Time checked = 0;
    for (std::uint64_t word = offset / 4; word * 4 < offset + bytes; ++word) {
      const std::uint64_t covered =
          low_bits(std::min<std::uint64_t>(offset + bytes - word * 4, 4)) &
          ~low_bits(offset - std::min(offset, word * 4));
      for (const Layer* layer = records.line(word); layer != nullptr; layer = layer->next) {
        const Record past = layer->records[word % Layer::words];
        if ((past.bytes() & covered) == 0 || (!is_write && !writes(past.touch())) ||
            past.time() == checked)
          continue;
        if (!operation.after.covers(order_.launch_at(past.time()).moment)) return past;
        checked = past.time();
      }
    }
    return std::nullopt;
  }

  void check_transfer(const Transfer& transfer, Allocation& allocation, std::uint64_t offset,
                      bool is_write) {
    if (transfer.is_awaited && allocation.find_attached<RegionHistory>() == nullptr) return;
    auto& history = allocation.attached<RegionHistory>(allocation.bytes);
    const Operation& operation = transfer.operation;
    const auto report_rival = [&](Site other, const char* rival, bool rival_writes) {
      context_.findings.on_host(
          "race", context_.host_calls.site_of(operation.call), other,
          {"race with a copy",
           fmt::format("This call {} {}, which {} on {} may still be {} in another stream.",
                       is_write ? "writes" : "reads", words_for(context_, allocation).name(), rival,
                       line_name(context_, other), rival_writes ? "writing" : "reading"),
           stream_cause});
    };
    history.transfers.drop_finished(context_.device.timeline.host());
    if (history.transfers.may_overlap(operation)) {
      if (const auto* copy =
              history.transfers.racing(operation, is_write, offset, transfer.bytes)) {
        report_rival(context_.host_calls.site_of(copy->call), "the call", copy->writes);
      }
    }
    if (!operation.after.covers(history.launches)) {
      if (const auto past =
              racing_record(history.records, operation, is_write, offset, transfer.bytes)) {
        report_rival(site_of(*past), "a kernel", writes(past->touch()));
      }
    }
    if (!transfer.is_awaited) history.transfers.add(operation, is_write, offset, transfer.bytes);
  }

  CheckContext context_;
  HappensBefore order_;
  AsyncCopyCheck copies_;
  std::uint64_t launch_number_ = 0;
  std::vector<Conflict> conflicts_;
  std::map<Tally*, Site> reads_against_atomics_;
  std::set<const Tally*> certain_;
  std::set<Site> peeking_sites_;
};

}  // namespace

Check make_race_check(CheckContext context) { return std::make_unique<RaceCheck>(context); }

}  // namespace sim
