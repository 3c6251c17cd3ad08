// Accesses that conflict while nothing orders them: between threads, and between streams.
#include <algorithm>

#include "checks/checks.hpp"
#include "checks/race/async_copy_check.hpp"
#include "checks/race/peeks.hpp"
#include "checks/race/race_reports.hpp"
#include "checks/race/transfers.hpp"
#include "checks/race/word_check.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

struct RegionHistory {
  explicit RegionHistory(std::uint64_t bytes) : records(bytes) {}

  RecordTable records;
  Clock launches;  ///< Those that have touched it.
  PendingTransfers transfers;
  // Found once for each launch.
  std::uint64_t looked_at_in = 0;
  bool has_concurrent_transfers = false;
};

class RaceCheck : public Observer {
 public:
  explicit RaceCheck(CheckContext context)
      : context_(context), copies_(context, order_), reports_(context, order_, copies_) {}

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

  void on_launch_end(const Grid& /*grid*/) override { peeks_.excuse(); }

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
    if (grid.kernel->uses_atomics) peeks_.notice(access);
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
  void report(const Access& access, const Conflict& conflict) {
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
  HappensBefore order_;
  AsyncCopyCheck copies_;
  RaceReports reports_;
  Peeks peeks_;
  std::uint64_t launch_number_ = 0;
  std::vector<Conflict> conflicts_;
};

}  // namespace

Check make_race_check(CheckContext context) { return make_subscribed<RaceCheck>(context); }

}  // namespace sim
