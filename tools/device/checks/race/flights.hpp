/// @file
/// What `AsyncProxyCheck` knows of one block's shared memory, and how it words a race there.
#pragma once

#include <deque>
#include <map>

#include "checks/findings.hpp"
#include "checks/race/records.hpp"
#include "engine/async_proxy.hpp"

namespace sim {

enum class Mean : std::uint8_t { thread, bulk_load, bulk_store, product };

/// A place in `SharedFlights::flights`, from 1.
using FlightNumber = std::uint32_t;
struct SharedFlights;

/// Some lanes of a warp, which have waited for a flight.
struct Witness {
  Record first;  ///< Of the first of them.
  Lanes lanes;
};

struct Flight {
  Mean mean;
  Site site;
  std::uint64_t block;
  unsigned thread;     ///< That started it. For a product, the first of the warpgroup.
  BarrierPhase phase;  ///< Of a load.
  std::vector<Witness> witnesses = {};
  /// For each warp of the block, the lanes that are known to come after it.
  std::array<Lanes, most_threads_per_block / warp_size> landed_for = {};
  /// For a copy between blocks, its read in the other block, which lands with it.
  std::pair<SharedFlights*, FlightNumber> source = {};
};

/// The stores of a thread or the products of a warp, which are committed and waited for in groups.
struct FlightGroups {
  std::deque<std::pair<FlightNumber, std::uint32_t>> open;  ///< With the group of each.
  std::uint32_t committed = 0;
};

struct SharedFlights {
  struct Chunk {
    FlightNumber writer = 0;
    /// The latest of each thread or warpgroup since then, as far as there is room.
    std::array<FlightNumber, 4> readers{};
  };
  /// Of a warp, at a barrier.
  struct Waits {
    std::array<std::uint32_t, warp_size> loads_seen{};  ///< By each lane.
    std::uint32_t phase_seen = 0;
    Lanes lanes_that_saw = all_lanes;
    Site idle_wait = no_site;  ///< Its last wait, if that showed it no new phase.
  };
  struct OfBarrier {
    std::vector<FlightNumber> loads;
    std::map<unsigned, Waits> by_warp;
  };

  Flight& operator[](FlightNumber number) { return flights[number - 1]; }

  Block* block = nullptr;
  RecordTable* records = nullptr;
  Time began = 0;
  std::vector<Flight> flights;
  std::vector<Chunk> chunks;
  std::map<std::uint32_t, OfBarrier> barriers;
  std::map<unsigned, FlightGroups> stores;               ///< By thread.
  std::map<unsigned, FlightGroups> products;             ///< By warp.
  std::map<unsigned, std::vector<Record>> proxy_fences;  ///< Likewise.
};

/// What is happening to shared memory now.
struct SharedUse {
  SharedFlights& flights;
  Warp& warp;
  unsigned lane;
  Site site;
  Mean mean;
  bool writes;
};

void report_race(CheckContext context, const SharedUse& use, std::uint32_t offset,
                 const Flight& flight);
/// With a thread's own access.
void report_race(CheckContext context, const SharedUse& use, std::uint32_t offset, Record past,
                 std::uint64_t block);
void report_unfinished_copy(CheckContext context, const SharedUse& use, std::uint32_t offset,
                            Site copy);
void report_missing_proxy_fence(CheckContext context, const SharedUse& use, std::uint32_t offset,
                                Record write);
void report_left_in_flight(CheckContext context, const SharedFlights& flights,
                           const Flight& flight);

}  // namespace sim
