/// @file
/// The part of the race check that follows asynchronous copies.
///
/// A copy may read and write at any time from its start until its thread has waited for it. Its
/// start is checked like any access. While it is in flight, whatever touches its bytes races with
/// it. When it lands its records get the present time, so that only what follows the wait is
/// ordered after it.
#pragma once

#include <set>

#include "checks/findings.hpp"
#include "checks/race/happens_before.hpp"

namespace sim {

class AsyncCopyCheck {
 public:
  static constexpr const char* between_threads_cause =
      "A thread's wait covers only its own copies. Put __syncthreads() after the wait, before "
      "other threads read, and after their reads, before the next copy into the same place.";

  AsyncCopyCheck(CheckContext context, HappensBefore& order) : context_(context), order_(order) {}

  void begin_block(Block& block) const;
  /// For every access. `records` are those of its region.
  void check(const Access& access, RecordTable& records) {
    if (!sites_.empty() || access.instruction.carrier == Carrier::async_copy)
      check_and_add(access, records);
  }
  static void commit(Warp& warp, Lanes lanes);
  void await(Warp& warp, Lanes lanes, unsigned groups_left);
  void tie(Warp& warp, unsigned lane, BarrierPhase phase);
  static void reach(Block& block, BarrierPhase phase);

  /// A copy that may still be writing to these 16 bytes of shared memory.
  static std::optional<Site> copy_into(const Block& block, std::uint64_t offset);
  [[nodiscard]] bool starts_copies(Site site) const { return sites_.contains(site); }

 private:
  struct Flight;
  struct BlockFlights;

  void check_and_add(const Access& access, RecordTable& records);
  void check_destinations(const Access& access, const BlockFlights& flights) const;
  void check_sources(const Access& access, const BlockFlights& flights) const;
  void report(const Access& access, unsigned lane, std::uint64_t offset, Site copy,
              unsigned copier) const;
  void renew_records(const Flight& flight, const Warp& warp, Lanes lanes);

  CheckContext context_;
  HappensBefore& order_;
  std::set<Site> sites_;
};

}  // namespace sim
