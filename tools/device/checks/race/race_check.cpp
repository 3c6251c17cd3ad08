// Accesses that conflict while nothing orders them: between threads, and between streams.
#include <algorithm>

#include "checks/checks.hpp"
#include "checks/race/async_copy_check.hpp"
#include "checks/race/deferred_accesses.hpp"
#include "checks/race/first_touches.hpp"
#include "checks/race/peeks.hpp"
#include "checks/race/race_reports.hpp"
#include "checks/race/transfers.hpp"
#include "checks/race/word_check.hpp"
#include "engine/program.hpp"
#include "engine/scout.hpp"

namespace sim {
namespace {

struct RegionHistory {
  explicit RegionHistory(std::uint64_t bytes) : records(bytes), first_touches(bytes) {}

  RecordTable records;
  FirstTouches first_touches;
  Clock launches;  ///< Those that have touched it.
  PendingTransfers transfers;
  // Found once for each launch.
  std::uint64_t looked_at_in = 0;
  bool has_concurrent_transfers = false;
  /// The one way in which it has been touched: in this launch, or if it is shared memory, since the
  /// barrier at `interval`. Any mixture counts as `write`.
  Touch only_touch = Touch::write;
  Time interval = 0;
};

class RaceCheck : public Observer {
 public:
  /// @param is_helper a helper has only shared memory to look after
  explicit RaceCheck(CheckContext context, bool is_helper = false)
      : context_(context),
        is_helper_(is_helper),
        copies_(context, order_),
        reports_(context, order_, copies_) {}

  void on_replay_planned(const Grid& grid, ReplayPlan& plan) override {
    plan.events.subscribe(*this);
    // These tie what a block does in shared memory to what it does in global memory.
    plan.is_possible &= !grid.kernel->uses_async_copies && !grid.kernel->uses_fences;
  }
  void on_new_scout(Scout& scout) override { scout.add_helper<RaceCheck>(context_, true); }

  [[nodiscard]] bool watches(Space space) const override {
    // The libraries' own protocols in shared memory are theirs to get right.
    return space == Space::shared ? !kernel_->in_library : space != Space::local && !is_helper_;
  }

  void on_launch_begin(const Grid& grid) override {
    kernel_ = grid.kernel;
    resident_blocks_ = 0;
    order_.begin_launch(grid);
  }
  void on_block_begin(Block& block) override {
    catch_up();
    ++resident_blocks_;
    order_.begin_block(block);
    copies_.begin_block(block);
    if (kernel_->uses_choosing_atomics) Peeks::begin_block(block);
  }
  void on_block_resume(Block& block) override {
    catch_up();
    order_.resume_block(block);
  }
  void on_block_end(Block& /*block*/) override {
    --resident_blocks_;
    forget_deferred();
  }
  void on_barrier(Block& /*block*/) override {
    forget_deferred();
    order_.pass_barrier();
  }
  void on_collective(Warp& warp, const Party& party) override {
    catch_up();
    order_.converge(warp, party);
  }
  void on_fence(Warp& warp, bool is_device_wide) override {
    catch_up();
    order_.fence(warp, is_device_wide);
  }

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
    forget_deferred();
    peeks_.excuse();
  }

  void on_access(const Access& access) override {
    const Grid& grid = *access.warp.grid;
    auto& history = access.region.attached<RegionHistory>(access.region.bytes);
    const Touch touch = touch_of(access);
    const bool is_shared = access.region.space == Space::shared;
    if (!is_shared && history.looked_at_in != grid.serial) {
      history.looked_at_in = grid.serial;
      history.only_touch = grid.operation.after.covers(history.launches) ? touch : Touch::write;
      history.launches.include(grid.operation.moment);
      history.has_concurrent_transfers = history.transfers.may_overlap(grid.operation);
    }
    if (history.has_concurrent_transfers) check_against_transfers(access, history.transfers);
    if (kernel_->uses_choosing_atomics) peeks_.notice(access);
    const Lanes lanes = is_shared ? defer_in_shared(access, touch, history)
                                  : defer_in_global(access, touch, history);
    if (lanes == 0) return;
    const bool may_hand_over = is_strong(touch) && kernel_->uses_fences;
    if (may_hand_over) catch_up();
    copies_.check(access, history.records);

    if (may_hand_over && access.kind() != AccessKind::store) order_.acquire(access);
    check_words(access, lanes, history.records, order_, conflicts_);
    if (may_hand_over && touch == Touch::strong_write) order_.release(access);
    for (const Conflict& conflict : conflicts_) report(access, conflict);
    conflicts_.clear();
  }

  void on_transfer(const Transfer& transfer) override {
    if (transfer.from != nullptr)
      check_transfer(transfer, *transfer.from, transfer.from_offset, false);
    if (transfer.to != nullptr) check_transfer(transfer, *transfer.to, transfer.to_offset, true);
  }

 private:
  /// Whether the region is still touched in one way only, and that one cannot race with itself.
  bool stays_harmless(RegionHistory& history, Touch touch, DeferredAccesses& deferred) {
    // A copy that is in flight across a barrier needs its records afterwards.
    const bool may_wait =
        !kernel_->uses_async_copies && !(is_strong(touch) && kernel_->uses_fences);
    const bool was_harmless = history.only_touch != Touch::write;
    if (history.only_touch != touch || !may_wait) history.only_touch = Touch::write;
    const bool is_harmless = history.only_touch != Touch::write;
    if ((was_harmless && !is_harmless) || deferred.is_full()) catch_up(deferred);
    return is_harmless;
  }

  /// This and the next return the lanes that must be checked and recorded now.
  Lanes defer_in_shared(const Access& access, Touch touch, RegionHistory& history) {
    if (history.interval != order_.horizon(Space::shared)) {
      history.interval = order_.horizon(Space::shared);
      history.only_touch = touch;
      if (!kernel_->uses_async_copies) history.records.forget_all();
    }
    if (!stays_harmless(history, touch, deferred_shared_)) return access.lanes;
    order_.stamp();
    deferred_shared_.add(access);
    return 0;
  }

  /// While blocks run one at a time and hand nothing over, whatever a later block does races with
  /// the first to touch a word if it races with any. So only that one needs a lasting record.
  Lanes defer_in_global(const Access& access, Touch touch, RegionHistory& history) {
    const bool first_stands_for_all = resident_blocks_ == 1 && !kernel_->uses_fences &&
                                      !(touch == Touch::read && kernel_->uses_choosing_atomics);
    if (!stays_harmless(history, first_stands_for_all ? touch : Touch::write, deferred_global_))
      return access.lanes;
    const Lanes first = history.first_touches.note(access);
    if (first == access.lanes) return first;
    order_.stamp();
    deferred_global_.add(access);
    return first;
  }

  /// Before anything that would change the records which those accesses get. They race with
  /// nothing.
  void catch_up(DeferredAccesses& deferred) {
    deferred.catch_up([&](const Access& access) {
      RecordTable& records = access.region.find_attached<RegionHistory>()->records;
      check_words(access, access.lanes, records, order_, conflicts_);
    });
  }
  void catch_up() {
    catch_up(deferred_shared_);
    catch_up(deferred_global_);
  }
  void forget_deferred() {
    deferred_shared_.forget();
    deferred_global_.forget();
  }

  void report(const Access& access, const Conflict& conflict) {
    access.warp.core->leave_to_device();
    const Record past = conflict.past;
    const bool is_same_launch = order_.is_from_running_launch(past.time());
    if (is_same_launch && access.warp.grid->kernel->in_library && access.site() == no_site &&
        past.site() == no_site)
      return;
    peeks_.note_race(reports_.between_threads(access, conflict), access, past, is_same_launch);
  }

  void check_against_transfers(const Access& access, const PendingTransfers& transfers) {
    const Touch touch = touch_of(access);
    for (const unsigned lane : EachLane{access.lanes}) {
      const auto* copy = transfers.racing(access.warp.grid->operation, writes(touch),
                                          access.offsets[lane], access.bytes());
      if (copy != nullptr) reports_.thread_with_transfer(access, lane, *copy);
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
    history.transfers.drop_finished(context_.device.timeline.host());
    if (history.transfers.may_overlap(operation)) {
      if (const auto* copy =
              history.transfers.racing(operation, is_write, offset, transfer.bytes)) {
        reports_.between_transfers({operation, allocation, is_write}, *copy);
      }
    }
    if (!operation.after.covers(history.launches)) {
      if (const auto past =
              racing_record(history.records, operation, is_write, offset, transfer.bytes)) {
        reports_.transfer_with_kernel({operation, allocation, is_write}, *past);
      }
    }
    if (!transfer.is_awaited) history.transfers.add(operation, is_write, offset, transfer.bytes);
  }

  CheckContext context_;
  bool is_helper_;
  const Kernel* kernel_ = nullptr;
  HappensBefore order_;
  AsyncCopyCheck copies_;
  RaceReports reports_;
  Peeks peeks_;
  // Apart, so that what happens in one space has no effect on the other's records.
  DeferredAccesses deferred_shared_{4'096};
  DeferredAccesses deferred_global_{100'000};
  unsigned resident_blocks_ = 0;
  std::vector<Conflict> conflicts_;
};

}  // namespace

Check make_race_check(CheckContext context) { return make_subscribed<RaceCheck>(context); }

}  // namespace sim
