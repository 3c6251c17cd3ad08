/// @file
/// The file that a trace is recorded in. It is private to one build; tools/trace/recording.js reads
/// it. Each line is a JSON array, and belongs to the last launch and block that were named.
///
/// | line | meaning |
/// |---|---|
/// | `["site", n, file, line]` | comes before the first use of site `n` |
/// | `["array", n, {...}]` | comes before the first use of array `n` |
/// | `["launch", kernel, grid, block]` | a launch begins |
/// | `["block", index]` | a block begins or goes on |
/// | `["barrier", site]` | the block passes a barrier |
/// | `["cut", warp]` | the rest of what this warp does is left out |
/// | `["full"]` | all the rest is left out |
/// | `[action, warp, site, ...]` | a `TracedPart`, in the order of its members |
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "checks/findings.hpp"

namespace sim {

/// The first three are those of `AccessKind`.
enum class TracedAction : std::uint8_t { load, store, atomic, print, shuffle };

constexpr int no_traced_array = -1;

/// The lanes of one request that fall in one array.
struct TracedPart {
  TracedAction action = TracedAction::load;
  unsigned warp = 0;
  Site site = no_site;
  unsigned bytes = 0;
  bool continues = false;  ///< It belongs to the same request as the part before.
  int array = no_traced_array;
  bool is_refused = false;
  Lanes lanes = 0;
  unsigned cost = 0;    ///< Sectors or wavefronts.
  unsigned detail = 0;  ///< With sectors, the bytes used; with wavefronts, the conflicts.
  /// In the array. They are written as runs of first, stride and count.
  std::array<std::int64_t, warp_size> offsets{};
};

class Recording {
 public:
  /// A recording never grows much past this.
  static constexpr std::size_t capacity = 3'200'000;

  /// If the file cannot be written, nothing is recorded and the program runs as ever.
  Recording(CheckContext context, const char* file);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  /// The number of an array, which is described the first time.
  int number_of(const Allocation& allocation);
  int number_of(const Grid& grid, const ArrayLabel& label, Space space, std::uint64_t start,
                std::uint64_t bytes);

  void add_launch(const Grid& grid);
  void add_block(std::uint64_t index);
  void add_barrier(Site site);
  void add_cut(unsigned warp);
  void add_part(const TracedPart& part);
  /// Ends the recording, and says that there was more.
  void give_up();
  void flush();

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_open() const { return file_ >= 0; }

 private:
  int add_array(const std::string& fields, const ArrayLabel& label, Space space,
                std::uint64_t bytes);
  void add_site(Site site);
  void add_line(const std::string& line);

  CheckContext context_;
  int file_ = -1;
  std::string pending_;
  std::size_t size_ = 0;
  std::set<Site> sites_;
  int arrays_ = 0;
  std::map<const Allocation*, int> allocations_;
  std::map<std::tuple<const Kernel*, std::string, std::uint64_t, std::uint64_t>, int> variables_;
};

}  // namespace sim
