#include "checks/race/async_proxy_check.hpp"

#include <ranges>
#include <unordered_set>

namespace sim {
namespace {

SharedFlights& flights_in(Region& shared) { return *shared.find_attached<SharedFlights>(); }

FlightNumber add_flight(const SharedUse& use, BarrierPhase phase = {}) {
  use.flights.flights.push_back(
      {use.mean, use.site, use.warp.block->index, use.warp.thread(use.lane), phase});
  return use.flights.flights.size();
}

/// Flights of one thread are waited for in their order, so the latest stands for all.
void add_reader(SharedFlights& flights, std::span<const std::uint32_t> chunks,
                FlightNumber number) {
  const Flight& flight = flights[number];
  const auto is_replaced = [&](FlightNumber old) {
    return old == 0 || (flights[old].thread == flight.thread && flights[old].mean == flight.mean);
  };
  for (const std::uint32_t offset : chunks) {
    auto& readers = flights.chunks[offset / chunk_bytes].readers;
    auto* place = std::ranges::find_if(readers, is_replaced);
    *(place != readers.end() ? place : std::ranges::min_element(readers)) = number;
  }
}

}  // namespace

void AsyncProxyCheck::begin_block(Block& block, RecordTable& records) {
  auto& flights = block.shared.attached<SharedFlights>() = {};
  flights.block = &block;
  flights.records = &records;
  flights.began = order_.tick();
  flights.chunks.resize(block.shared.bytes / chunk_bytes + 1);
}

void AsyncProxyCheck::end_block(Block& block) const {
  const SharedFlights& flights = flights_in(block.shared);
  for (const Flight& flight : flights.flights) {
    if (flight.witnesses.empty()) report_left_in_flight(context_, flights, flight);
  }
}

bool AsyncProxyCheck::comes_after(const Witness& witness, const SharedUse& use) const {
  const unsigned warp = witness.first.thread() / warp_size;
  // To another warp, all lanes are alike.
  if (warp != use.warp.index) return order_.is_ordered(witness.first, use.warp, use.lane, true);
  for (const unsigned lane : EachLane{witness.lanes}) {
    const Record wait = witness.first.with_thread(use.warp.thread(lane));
    if (order_.is_ordered(wait, use.warp, use.lane, true)) return true;
  }
  return false;
}

bool AsyncProxyCheck::has_landed(Flight& flight, const SharedUse& use) const {
  const Lanes own = use.warp.block == use.flights.block ? lane_bit(use.lane) : 0;
  Lanes& landed_for = flight.landed_for[use.warp.index];
  if ((landed_for & own) != 0) return true;
  const bool has = std::ranges::any_of(flight.witnesses | std::views::reverse,
                                       [&](const Witness& each) { return comes_after(each, use); });
  if (has) landed_for |= own;
  return has;
}

void AsyncProxyCheck::check_against_flights(const SharedUse& use, std::uint32_t offset) const {
  const SharedFlights::Chunk& chunk = use.flights.chunks[offset / chunk_bytes];
  const auto check_against = [&](FlightNumber number) {
    if (number != 0 && !has_landed(use.flights[number], use))
      report_race(context_, use, offset, use.flights[number]);
  };
  check_against(chunk.writer);
  if (use.writes) std::ranges::for_each(chunk.readers, check_against);
}

void AsyncProxyCheck::check(const Access& access) const {
  SharedFlights& flights = flights_in(access.region);
  if (flights.flights.empty()) return;
  for (const unsigned lane : EachLane{access.lanes}) {
    check_against_flights({flights, access.warp, lane, access.site(), Mean::thread,
                           access.kind() != AccessKind::load},
                          access.offsets[lane]);
  }
}

/// Any fence that ran after the write, and that the use comes after, is taken to do.
bool AsyncProxyCheck::is_fenced(const SharedUse& use, Record write) const {
  return std::ranges::any_of(use.flights.proxy_fences, [&](const auto& of_warp) {
    const auto next = std::ranges::upper_bound(of_warp.second, write.time(), {}, &Record::time);
    return next != of_warp.second.end() &&
           (of_warp.first == use.warp.index || order_.is_ordered(*next, use.warp, use.lane, true));
  });
}

void AsyncProxyCheck::check_against_record(const SharedUse& use, std::uint32_t offset,
                                           Record past) const {
  if (!order_.is_ordered(past, use.warp, use.lane, true))
    return report_race(context_, use, offset, past, order_.block_at(past.time()));
  if (!use.writes && order_.is_from_running_block(past.time()) && !is_fenced(use, past))
    report_missing_proxy_fence(context_, use, offset, past);
}

void AsyncProxyCheck::check_chunks(const SharedUse& use,
                                   std::span<const std::uint32_t> chunks) const {
  // A tile has few different histories, and each is judged once.
  SharedFlights::Chunk last_chunk;
  std::uint64_t last_record = 0;
  std::unordered_set<std::uint64_t> judged;
  for (const std::uint32_t offset : chunks) {
    const SharedFlights::Chunk& chunk = use.flights.chunks[offset / chunk_bytes];
    if (chunk.writer != last_chunk.writer || chunk.readers != last_chunk.readers)
      check_against_flights(use, offset);
    last_chunk = chunk;
    if (const auto copy = AsyncCopyCheck::copy_into(*use.flights.block, offset))
      report_unfinished_copy(context_, use, offset, *copy);

    for (Layer* layer = use.flights.records->line(offset / 4); layer != nullptr;
         layer = layer->next) {
      for (Record& past : std::span(layer->records).subspan(offset / 4 % Layer::words, 4)) {
        if (past.bytes() == 0 || past.time() < use.flights.began) continue;
        if (!use.writes && !writes(past.touch())) continue;
        const unsigned warp = past.thread() / warp_size;
        const Record alike = warp == use.warp.index ? past : past.with_thread(warp * warp_size);
        if (std::exchange(last_record, alike.bits) != alike.bits &&
            judged.insert(alike.bits).second)
          check_against_record(use, offset, past);
        if (use.writes) past.drop(Record::whole_word);
      }
    }
  }
}

FlightNumber AsyncProxyCheck::start_reading(const BulkCopy& copy,
                                            std::span<const std::uint32_t> chunks) const {
  SharedFlights& flights = flights_in(copy.warp.block->shared);
  const SharedUse use{flights, copy.warp, copy.lane, copy.site, Mean::bulk_store, false};
  check_chunks(use, chunks);
  const FlightNumber number = add_flight(use);
  add_reader(flights, chunks, number);
  return number;
}

void AsyncProxyCheck::start(const BulkCopy& copy) const {
  SharedFlights& flights = flights_in(copy.shared);
  if (!copy.is_load) {
    FlightGroups& groups = flights.stores[copy.warp.thread(copy.lane)];
    groups.open.emplace_back(start_reading(copy, copy.chunks), groups.committed);
    return;
  }
  const SharedUse use{flights, copy.warp, copy.lane, copy.site, Mean::bulk_load, true};
  check_chunks(use, copy.chunks);
  const FlightNumber number = add_flight(use, copy.phase);
  flights.barriers[copy.phase.address].loads.push_back(number);
  for (const std::uint32_t offset : copy.chunks) flights.chunks[offset / chunk_bytes] = {number};
  if (copy.source_chunks.empty()) return;
  const FlightNumber read = start_reading(copy, copy.source_chunks);
  flights[number].source = {&flights_in(copy.warp.block->shared), read};
}

void AsyncProxyCheck::start(const WarpgroupProduct& product) const {
  SharedFlights& flights = flights_in(product.warp.block->shared);
  const SharedUse use{flights, product.warp, 0, product.site(), Mean::product, false};
  check_chunks(use, product.a.chunks);
  check_chunks(use, product.b.chunks);
  if (product.warp.index % warps_per_warpgroup == 0)
    add_reader(flights, product.b.chunks, add_flight(use));
  const FlightNumber number = flights.flights.size();
  add_reader(flights, product.a.chunks, number);
  FlightGroups& groups = flights.products[product.warp.index];
  groups.open.emplace_back(number, groups.committed);
}

void AsyncProxyCheck::witness(Flight& flight, const Warp& warp, Lanes lanes) {
  const unsigned first = warp.thread(first_lane(lanes));
  flight.witnesses.push_back(
      {Record::of(order_.stamp(), no_site, first, Touch::read, Record::whole_word), lanes});
  flight.landed_for[warp.index] |= lanes;
  if (const auto [sender, read] = flight.source; sender != nullptr)
    (*sender)[read].witnesses.push_back(flight.witnesses.back());
}

void AsyncProxyCheck::await(SharedFlights& flights, FlightGroups& groups, const Warp& warp,
                            Lanes lanes, unsigned groups_left) {
  while (!groups.open.empty() && groups.committed - groups.open.front().second > groups_left) {
    witness(flights[groups.open.front().first], warp, lanes);
    groups.open.pop_front();
  }
}

void AsyncProxyCheck::take_step(Warp& warp, Lanes lanes, AsyncStep step, unsigned groups_left) {
  SharedFlights& flights = flights_in(warp.block->shared);
  if (step == AsyncStep::proxy_fence) {
    order_.tick();
    flights.proxy_fences[warp.index].push_back(Record::of(
        order_.stamp(), no_site, warp.thread(first_lane(lanes)), Touch::read, Record::whole_word));
  }
  if (step == AsyncStep::commit_products) ++flights.products[warp.index].committed;
  if (step == AsyncStep::await_products)
    await(flights, flights.products[warp.index], warp, all_lanes, groups_left);
  for (auto& [thread, groups] : flights.stores) {
    if (thread / warp_size != warp.index || !has_lane(lanes, thread % warp_size)) continue;
    if (step == AsyncStep::commit_stores) ++groups.committed;
    if (step == AsyncStep::await_stores)
      await(flights, groups, warp, lane_bit(thread % warp_size), groups_left);
  }
}

void AsyncProxyCheck::reach(Warp& warp, Lanes lanes, Site site, BarrierPhase phase) {
  SharedFlights& flights = flights_in(warp.block->shared);
  SharedFlights::OfBarrier& barrier = flights.barriers[phase.address];
  SharedFlights::Waits& waits = barrier.by_warp[warp.index];
  const std::uint32_t number = phase.number;
  // Its lanes may pass one wait at different times.
  if (std::exchange(waits.phase_seen, number) != number) waits.lanes_that_saw = 0;
  waits.idle_wait = (waits.lanes_that_saw & lanes) != 0 ? site : no_site;
  waits.lanes_that_saw |= lanes;
  std::uint32_t seen = barrier.loads.size();
  for (const unsigned lane : EachLane{lanes}) seen = std::min(seen, waits.loads_seen[lane]);
  for (; seen < barrier.loads.size(); ++seen) {
    Flight& load = flights[barrier.loads[seen]];
    if (load.phase.number == number && load.witnesses.empty()) break;
    witness(load, warp, lanes);
  }
  for (const unsigned lane : EachLane{lanes}) waits.loads_seen[lane] = seen;
}

}  // namespace sim
