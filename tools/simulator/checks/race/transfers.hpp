/// @file
/// The copies and fills of one allocation that may still be running.
#pragma once

#include <vector>

#include "engine/timeline.hpp"

namespace sim {

class PendingTransfers {
 public:
  struct Entry {
    Moment moment;
    HostCall call;
    bool writes;
    /// Rising, as begin and end: a 2-D copy has one for each row.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  };

  void add(const Operation& operation, bool writes, std::uint64_t offset, std::uint64_t bytes);
  void drop_finished(const Clock& host);
  /// Whether any of them could run at the same time as `operation`.
  [[nodiscard]] bool may_overlap(const Operation& operation) const {
    return !operation.after.covers(all_);
  }
  /// One that races with an access by `operation`, or null.
  [[nodiscard]] const Entry* racing(const Operation& operation, bool writes, std::uint64_t offset,
                                    std::uint64_t bytes) const;

 private:
  std::vector<Entry> entries_;
  Clock all_;
};

}  // namespace sim
