/// @file
/// Says who raced with whom, and what usually mends that.
#pragma once

#include "checks/race/async_copy_check.hpp"
#include "checks/race/transfers.hpp"
#include "checks/race/word_check.hpp"

namespace sim {

class RaceReports {
 public:
  /// What a copy or a fill does to one of its ends.
  struct TransferEnd {
    const Operation& operation;
    const Allocation& allocation;
    bool writes;
  };

  RaceReports(CheckContext context, const HappensBefore& order, const AsyncCopyCheck& copies)
      : context_(context), order_(order), copies_(copies) {}

  Tally& between_threads(const Access& access, const Conflict& conflict) const;
  void thread_with_transfer(const Access& access, unsigned lane,
                            const PendingTransfers::Entry& copy) const;
  void between_transfers(const TransferEnd& end, const PendingTransfers::Entry& copy) const;
  void transfer_with_kernel(const TransferEnd& end, Record past) const;

 private:
  void report_transfer(const TransferEnd& end, Site other, const char* rival, bool rival_writes,
                       const char* advice = nullptr) const;
  [[nodiscard]] const char* cause_within_launch(const Access& access, Record past,
                                                std::uint64_t block) const;
  [[nodiscard]] Site site_of(Record past) const;

  CheckContext context_;
  const HappensBefore& order_;
  const AsyncCopyCheck& copies_;
};

}  // namespace sim
