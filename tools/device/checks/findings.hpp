/// @file
/// Collects findings, folds repeats, and writes them to the report stream.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "checks/host_calls.hpp"
#include "engine/device.hpp"
#include "report/report.hpp"

namespace sim {

/// What a check says about the first time that a mistake was made.
struct Explanation {
  std::string title;
  std::string message;
  std::string cause;
};

/// All the times that one kind of mistake was made on one line, or pair of lines.
struct Tally {
  std::string_view kind;
  Site site = no_site;
  Site other = no_site;
  Explanation explanation;
  std::uint64_t count = 0;
  bool counts_threads = false;
  bool is_withdrawn = false;  ///< It proved harmless before the launch ended.

  [[nodiscard]] bool needs_explanation() const { return explanation.title.empty(); }

 private:
  friend class Findings;
  std::unordered_map<std::uint64_t, Lanes> counted_lanes_;
  std::uint64_t written_count_ = 0;
  std::size_t id_ = 0;
};

class Findings {
 public:
  /// @param report_file a descriptor, or -1 for text on standard error
  Findings(Device& device, HostCalls& host_calls, int report_file)
      : device_(device), host_calls_(host_calls), file_(report_file) {}
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;

  /// For a mistake in a kernel. It is written by the `flush` that follows the launch.
  Tally& in_kernel(std::string_view kind, const Warp& warp, Lanes lanes, Site site,
                   Site other = no_site);
  /// The same, for a mistake that is counted once and not by threads.
  Tally& once(std::string_view kind, Site site);
  /// For a mistake in host code, which is written at once.
  void on_host(std::string_view kind, Site site, Site other, Explanation explanation);

  /// An allocation has failed. A program may look at that and cope, so it is no mistake yet.
  void note_failed_allocation(HostCall call, std::uint64_t bytes) {
    if (failed_allocation_.call != call) failed_allocation_ = {call, bytes};
  }
  /// For the use of a null pointer. If an allocation has failed, that is reported in its place,
  /// once for all uses; false if none has.
  bool blame_failed_allocation(std::string_view kind, Site use);

  /// Writes all that is new or has been counted again, causes first.
  void flush();
  /// Later findings are not folded into earlier ones.
  void forget();
  /// Adds a line to the report stream, if there is one.
  void write(const std::string& record) const;
  [[nodiscard]] bool has_stream() const { return file_ >= 0; }
  /// After a write that failed and set `errno`. Going on would lose findings, and the program would
  /// seem to be correct. See `report_start`.
  [[noreturn]] void give_up(const std::string& unwritten) const;
  /// Makes the report one that its reader will not believe.
  void spoil_report() const;

 private:
  struct FailedAllocation {
    HostCall call = 0;
    std::uint64_t bytes = 0;
    bool is_reported = false;
  };

  Tally& tally(std::string_view kind, Site site, Site other);
  [[nodiscard]] int rank_of(const Tally& tally) const;
  void write(Tally& tally);

  Device& device_;
  HostCalls& host_calls_;
  int file_;
  std::size_t next_id_ = 0;
  FailedAllocation failed_allocation_;
  std::deque<Tally> tallies_;
  std::map<std::tuple<Site, Site, std::string_view>, Tally*> by_place_;
};

/// With no buffer between, so that nothing is lost if the process ends. False after an error.
bool write_all(int file, std::string_view text);

/// What every check works with.
struct CheckContext {
  Device& device;
  HostCalls& host_calls;
  Findings& findings;
};

}  // namespace sim
