/// @file
/// The part of the race check that follows bulk copies and warpgroup products in shared memory.
///
/// Each is a *flight*, which may touch its chunks at any time after its start. The threads that
/// have waited for it are its *witnesses*, and what comes after a witness comes after the flight.
#pragma once

#include "checks/race/async_copy_check.hpp"
#include "checks/race/flights.hpp"

namespace sim {

class AsyncProxyCheck {
 public:
  AsyncProxyCheck(CheckContext context, HappensBefore& order) : context_(context), order_(order) {}

  /// @param records those of its shared memory
  void begin_block(Block& block, RecordTable& records);
  void end_block(Block& block) const;
  /// For an ordinary access to shared memory.
  void check(const Access& access) const;
  void start(const BulkCopy& copy) const;
  void start(const WarpgroupProduct& product) const;
  void take_step(Warp& warp, Lanes lanes, AsyncStep step, unsigned groups_left);
  void reach(Warp& warp, Lanes lanes, Site site, BarrierPhase phase);

 private:
  [[nodiscard]] bool comes_after(const Witness& witness, const SharedUse& use) const;
  [[nodiscard]] bool has_landed(Flight& flight, const SharedUse& use) const;
  void check_against_flights(const SharedUse& use, std::uint32_t offset) const;
  void check_chunks(const SharedUse& use, std::span<const std::uint32_t> chunks) const;
  FlightNumber start_reading(const BulkCopy& copy, std::span<const std::uint32_t> chunks) const;
  void check_against_record(const SharedUse& use, std::uint32_t offset, Record past) const;
  [[nodiscard]] bool is_fenced(const SharedUse& use, Record write) const;
  void witness(Flight& flight, const Warp& warp, Lanes lanes);
  void await(SharedFlights& flights, FlightGroups& groups, const Warp& warp, Lanes lanes,
             unsigned groups_left);

  CheckContext context_;
  HappensBefore& order_;
};

}  // namespace sim
