#include "checks/race/race_reports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

constexpr const char* stream_cause =
    "Work in different streams can run in any order. Put both in one stream, or record an event "
    "after the first and make the second's stream wait for it. In a graph, make one node depend on "
    "the other.";

const char* past_tense(Touch touch) {
  if (touch == Touch::strong_write) return "updated";
  return writes(touch) ? "wrote" : "read";
}

}  // namespace

Tally& RaceReports::between_threads(const Access& access, const Conflict& conflict) const {
  const Record past = conflict.past;
  const Site other = site_of(past);
  Tally& tally = context_.findings.in_kernel("race", access.warp, lane_bit(conflict.lane),
                                             access.site(), other);
  if (!tally.needs_explanation()) return tally;

  const bool is_same_launch = order_.is_from_running_launch(past.time());
  const Warp& warp = access.warp;
  const std::uint64_t block = is_same_launch ? order_.block_at(past.time()) : 0;
  const std::string rival =
      is_same_launch ? thread_name(*warp.grid, block, past.thread()) : "a kernel in another stream";
  const std::uint64_t offset = std::max(4 * conflict.word, access.offsets[conflict.lane]);
  tally.explanation.title =
      access.region.space == Space::shared ? "race on shared memory" : "race on global memory";
  tally.explanation.message =
      fmt::format("{} {} {}, which {} {} on {}, and nothing orders the two.",
                  capitalised(thread_name(warp, conflict.lane)), past_tense(touch_of(access)),
                  element_name(context_, access, offset), rival, past_tense(past.touch()),
                  other == tally.site ? "this line too" : line_name(context_, other));
  tally.explanation.cause =
      is_same_launch ? cause_within_launch(access, past, block) : stream_cause;
  return tally;
}

const char* RaceReports::cause_within_launch(const Access& access, Record past,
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
           "data and setting the flag. Without a flag, use an atomic or a second launch.";
  }
  if (!is_other_block && past.thread() / warp_size == access.warp.index &&
      access.instruction.is_volatile) {
    return "The lanes of a warp need not run in step, and volatile does not make them: put "
           "__syncwarp() between the two, or __syncthreads() if other warps use this memory too.";
  }
  const bool both_write = writes(past.touch()) && writes(touch_of(access));
  if (past.site() == access.site() && access.region.space == Space::shared && !both_write) {
    return "If each pass of a loop reads what the last one wrote, put __syncthreads() between the "
           "passes. If threads add to one element, use an atomic.";
  }
  if (past.site() == access.site()) {
    return "Each element needs one writer, and no reader while it is written: check the index, or "
           "use an atomic if threads must share it.";
  }
  if (is_other_block) {
    return "Blocks run in any order, and __syncthreads() holds only one block: use an atomic, or "
           "a second launch. A flag that one block polls for another must be volatile or atomic.";
  }
  return "Threads do not run in step: put __syncthreads() between the two, also between one pass "
         "of a loop and the next. If the two were never meant to meet, check the indices.";
}

Site RaceReports::site_of(Record past) const {
  return past.site() != no_site ? past.site()
                                : context_.host_calls.site_of(order_.launch_at(past.time()).call);
}

void RaceReports::thread_with_transfer(const Access& access, unsigned lane,
                                       const PendingTransfers::Entry& copy) const {
  const Site other = context_.host_calls.site_of(copy.call);
  Tally& tally =
      context_.findings.in_kernel("race", access.warp, lane_bit(lane), access.site(), other);
  if (!tally.needs_explanation()) return;
  tally.explanation = {
      "race with a copy",
      fmt::format("{} {} {}, which the call on {} may still be {} in another stream.",
                  capitalised(thread_name(access.warp, lane)), past_tense(touch_of(access)),
                  element_name(context_, access, access.offsets[lane]), line_name(context_, other),
                  copy.writes ? "writing" : "reading"),
      copy.advice_on_race != nullptr ? copy.advice_on_race : stream_cause};
}

void RaceReports::between_transfers(const TransferEnd& end,
                                    const PendingTransfers::Entry& copy) const {
  report_transfer(end, context_.host_calls.site_of(copy.call), "the call", copy.writes,
                  copy.advice_on_race);
}

void RaceReports::transfer_with_kernel(const TransferEnd& end, Record past) const {
  report_transfer(end, site_of(past), "a kernel", writes(past.touch()));
}

void RaceReports::report_transfer(const TransferEnd& end, Site other, const char* rival,
                                  bool rival_writes, const char* advice) const {
  if (end.operation.advice_on_race != nullptr) advice = end.operation.advice_on_race;
  context_.findings.on_host(
      "race", context_.host_calls.site_of(end.operation.call), other,
      {"race with a copy",
       fmt::format("This call {} {}, which {} on {} may still be {} in another stream.",
                   end.writes ? "writes" : "reads", words_for(context_, end.allocation).name(),
                   rival, line_name(context_, other), rival_writes ? "writing" : "reading"),
       advice != nullptr ? advice : stream_cause});
}

}  // namespace sim
