#include "checks/race/flights.hpp"

#include <fmt/format.h>

#include "checks/wording.hpp"

namespace sim {
namespace {

/// "Thread 3 of block 0 started a bulk copy into tile[2][0]".
std::string use_words(const SharedUse& use, std::uint32_t offset) {
  constexpr std::array verbs{"read", "started a bulk copy into", "started a bulk copy from",
                             "started a wgmma that reads"};
  const bool stores = use.mean == Mean::thread && use.writes;
  return fmt::format("{} {} {}", capitalised(thread_name(use.warp, use.lane)),
                     stores ? "wrote" : verbs[static_cast<unsigned>(use.mean)],
                     shared_element_name(*use.warp.grid, offset));
}

/// Null unless it needs an explanation.
Explanation* new_race(CheckContext context, const SharedUse& use, Site other) {
  Tally& tally = context.findings.in_kernel("race", use.warp, lane_bit(use.lane), use.site, other);
  return tally.needs_explanation() ? &tally.explanation : nullptr;
}

std::string cause_of_early_use(CheckContext context, const SharedUse& use, const Flight& load) {
  const std::string barrier = barrier_name(*use.warp.grid, load.phase.address);
  const std::string fact =
      fmt::format("The copy's bytes count towards phase {} of {}", load.phase.number, barrier);
  if (use.flights.block == use.warp.block && load.landed_for[use.warp.index] != 0) {
    return fact +
           ". Only other lanes of this warp have waited for that phase. Let every lane wait, or "
           "put "
           "__syncwarp() after the wait.";
  }
  const Site idle = use.flights.barriers[load.phase.address].by_warp[use.warp.index].idle_wait;
  if (idle != no_site && use.flights.block == use.warp.block) {
    return fmt::format(
        "{}, so a wait for it needs the parity {}. The wait on {} had the other, and returned at "
        "once. The parity starts at 0, and flips each time that this barrier is used.",
        fact, load.phase.number % 2, line_name(context, idle));
  }
  return fact +
         ". Wait for that phase first; __syncthreads() does not wait for a copy. Check too that "
         "the barrier expects all of the bytes before its last arrival.";
}

}  // namespace

void report_race(CheckContext context, const SharedUse& use, std::uint32_t offset,
                 const Flight& flight) {
  Explanation* explanation = new_race(context, use, flight.site);
  if (explanation == nullptr) return;
  const bool is_product = flight.mean == Mean::product;
  explanation->title = is_product ? "race with a wgmma" : "race with a bulk copy";
  explanation->message = fmt::format(
      "{}, which the {} that {} started on {} may still be {}.", use_words(use, offset),
      is_product ? "wgmma" : "bulk copy", thread_name(*use.warp.grid, flight.block, flight.thread),
      line_name(context, flight.site), flight.mean == Mean::bulk_load ? "writing" : "reading");
  if (flight.mean == Mean::bulk_load) {
    explanation->cause = cause_of_early_use(context, use, flight);
  } else if (is_product) {
    explanation->cause =
        "A wgmma reads its tiles until wgmma.wait_group has covered it, and a wait for N leaves "
        "the "
        "N newest groups in flight. Each warpgroup frees a stage only after that, and whoever "
        "fills "
        "the stage again waits for all of them.";
  } else {
    explanation->cause =
        "A bulk store reads its tile until its thread has committed it and then waited for it, "
        "with cp.async.bulk.wait_group. Other threads also need a barrier after that wait: "
        "__syncwarp() in its own warp, and __syncthreads() beyond it.";
  }
}

void report_race(CheckContext context, const SharedUse& use, std::uint32_t offset, Record past,
                 std::uint64_t block) {
  Explanation* explanation = new_race(context, use, past.site());
  if (explanation == nullptr) return;
  *explanation = {
      use.mean == Mean::product ? "race with a wgmma" : "race with a bulk copy",
      fmt::format("{}, which {} {} on {}, and nothing orders the two.", use_words(use, offset),
                  thread_name(*use.warp.grid, block, past.thread()),
                  writes(past.touch()) ? "wrote" : "read", line_name(context, past.site())),
      use.writes
          ? "A tile may be filled again only when all threads are done with it. Put "
            "__syncthreads() between, or let them arrive at a barrier that this thread "
            "waits for. If they were meant to read this copy, check the parity of their wait."
          : "Every thread that writes the tile runs fence.proxy.async, and then all meet at "
            "a barrier. Only after that may the tile be used."};
}

void report_unfinished_copy(CheckContext context, const SharedUse& use, std::uint32_t offset,
                            Site copy) {
  Explanation* explanation = new_race(context, use, copy);
  if (explanation == nullptr) return;
  *explanation = {"race with an asynchronous copy",
                  fmt::format("{}, which the copy on {} may still be writing.",
                              use_words(use, offset), line_name(context, copy)),
                  "Each thread commits its copies, waits for them and runs fence.proxy.async. Then "
                  "all meet at a barrier."};
}

void report_missing_proxy_fence(CheckContext context, const SharedUse& use, std::uint32_t offset,
                                Record write) {
  Explanation* explanation = new_race(context, use, write.site());
  if (explanation == nullptr) return;
  *explanation = {
      "missing proxy fence",
      fmt::format("{}, which {} wrote on {}, with no fence.proxy.async between the two.",
                  use_words(use, offset),
                  thread_name(*use.warp.grid, use.flights.block->index, write.thread()),
                  line_name(context, write.site())),
      "Bulk copies and wgmma reach shared memory by another way than ordinary stores, and may not "
      "see them yet. Let every thread that writes run fence.proxy.async before the barrier."};
}

void report_left_in_flight(CheckContext context, const SharedFlights& flights,
                           const Flight& flight) {
  Tally& tally = context.findings.once("race", flight.site);
  if (!tally.needs_explanation()) return;
  const Grid& grid = *flights.block->warps.front().grid;
  const bool is_product = flight.mean == Mean::product;
  std::string cause = "Its shared memory then goes to another block. ";
  if (flight.mean == Mean::bulk_load) {
    cause += fmt::format("Wait for phase {} of {}, or do not start a copy that nobody needs.",
                         flight.phase.number, barrier_name(grid, flight.phase.address));
  } else if (is_product) {
    cause =
        "Its sums are not ready until it is committed with wgmma.commit_group, and waited for. The "
        "last wait must be wgmma.wait_group 0.";
  } else {
    cause +=
        "Commit the store, and wait for it with cp.async.bulk.wait_group.read 0. After a copy to "
        "another block, synchronise the cluster once that block has waited for it.";
  }
  tally.explanation = {
      is_product ? "wgmma never waited for" : "bulk copy never waited for",
      fmt::format("{} started this {}, and the block ended before anybody had waited for it.",
                  capitalised(thread_name(grid, flight.block, flight.thread)),
                  is_product ? "wgmma" : "copy"),
      cause};
}

}  // namespace sim
