#include "checks/race/transfers.hpp"

#include <algorithm>

namespace sim {
namespace {

bool is_same_moment(Moment a, Moment b) { return a.stream == b.stream && a.step == b.step; }

}  // namespace

void PendingTransfers::add(const Operation& operation, bool writes, std::uint64_t offset,
                           std::uint64_t bytes) {
  if (entries_.empty() || !is_same_moment(entries_.back().moment, operation.moment) ||
      entries_.back().writes != writes) {
    entries_.push_back({operation.moment, operation.call, writes, {}});
  }
  entries_.back().ranges.emplace_back(offset, offset + bytes);
  all_.include(operation.moment);
}

void PendingTransfers::drop_finished(const Clock& host) {
  if (!entries_.empty() && host.covers(entries_.front().moment)) {
    std::erase_if(entries_, [&](const Entry& entry) { return host.covers(entry.moment); });
  }
}

const PendingTransfers::Entry* PendingTransfers::racing(const Operation& operation, bool writes,
                                                        std::uint64_t offset,
                                                        std::uint64_t bytes) const {
  for (const Entry& entry : entries_) {
    if ((!writes && !entry.writes) || operation.after.covers(entry.moment) ||
        is_same_moment(entry.moment, operation.moment))
      continue;
    const auto range = std::ranges::partition_point(
        entry.ranges, [&](const auto& r) { return r.second <= offset; });
    if (range != entry.ranges.end() && range->first < offset + bytes) return &entry;
  }
  return nullptr;
}

}  // namespace sim
