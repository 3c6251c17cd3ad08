#include "report/estimate.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/source_line_json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sim {

// NOLINTBEGIN(misc-use-internal-linkage): the JSON library finds these by argument lookup.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineCost, where, time_share, instructions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Load, name, share)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, kernel, where, is_library, grid, block, sampled_blocks,
                                   doubts, registers, local_bytes, shared_bytes, resident_blocks,
                                   waves, occupancy, occupancy_limit, occupancy_by_warps,
                                   instructions, active_lanes, flops, tensor_flops, global_bytes,
                                   global_sectors, shared_wavefronts, bank_conflicts,
                                   local_requests, indexed_accesses, lines, microseconds, bound,
                                   loads, achieved_occupancy, memory_waits, barrier_waits,
                                   dram_read_bytes, dram_written_bytes, l1_hit_rate, l2_hit_rate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Span, kind, stream, start, end, bytes, estimate, has_run,
                                   is_borrowed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Peaks, multiprocessors, bytes_per_second, flops, tensor_flops)
// NOLINTEND(misc-use-internal-linkage)

namespace {

std::string marked_line(const char* mark, const nlohmann::json& record) {
  return profile_mark +
         nlohmann::json{{mark, record}}.dump(-1, ' ', false,
                                             nlohmann::json::error_handler_t::replace) +
         '\n';
}

}  // namespace

const Card& card_named(std::string_view name) {
  std::string names;
  for (const Card& card : cards) {
    if (card.name == support::lower_case(name)) return card;
    (names += ' ') += card.name;
  }
  throw support::Error("there is no card named '" + std::string(name) + "'. Choose from:" + names);
}

std::string encode_peaks(const Peaks& peaks) { return marked_line("peaks", peaks); }
std::string encode_estimate(const Estimate& estimate) { return marked_line("estimate", estimate); }
std::string encode_span(const Span& span) { return marked_line("span", span); }

Profile decode_profile(std::string_view stream) {
  Profile profile;
  while (!stream.empty()) {
    const std::string_view line = stream.substr(0, stream.find('\n'));
    stream.remove_prefix(std::min(line.size() + 1, stream.size()));
    if (!line.starts_with(profile_mark)) continue;
    // The last line of a program that was killed may be cut short.
    const auto record = nlohmann::json::parse(line.substr(1), nullptr, false);
    if (record.contains("peaks")) profile.peaks = record["peaks"];
    if (record.contains("estimate")) profile.estimates.push_back(record["estimate"]);
    if (record.contains("span")) profile.spans.push_back(record["span"]);
  }
  return profile;
}

}  // namespace sim
