/// @file
/// What some blocks of a launch did: all that the model learns from running it.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "timing/flow.hpp"

namespace sim::timing {

constexpr unsigned line_bytes = 128;
constexpr unsigned sectors_in_line = 4;

/// A line of the caches: the serial of its allocation, and then its place in that.
using Line = std::uint64_t;
constexpr Line line_at(std::uint64_t allocation, std::uint64_t offset) {
  return allocation << 32 | offset / line_bytes;
}
constexpr std::uint64_t allocation_of(Line line) { return line >> 32; }

/// What a request wants of one line.
struct Touch {
  std::uint32_t line = 0;    ///< Counted from the request's first.
  std::uint8_t sectors = 0;  ///< A bit for each.
  std::uint8_t bytes = 0;
  /// For an atomic, the most lanes that meet on one word of each sector.
  std::array<std::uint8_t, sectors_in_line> turns{};
};

/// All of a request but where it starts.
struct Pattern {
  Space space = Space::global;
  AccessKind kind = AccessKind::load;
  bool adds_floats = false;
  std::uint8_t passes = 1;         ///< Over the banks; in constant memory, different addresses.
  std::uint8_t conflicts = 0;      ///< Those of them that its bytes do not need.
  std::uint8_t lanes_in_bank = 0;  ///< For a shared atomic, the most on one bank,
  std::uint8_t lanes_in_word = 0;  ///< and on one word.
  std::uint8_t touch_count = 0;
  std::uint32_t first_touch = 0;
};

struct Request {
  /// In a kernel with bulk copies or `wgmma`, warps also meet at the phases of barriers.
  enum class Role : std::uint8_t { access, arrival, wait };

  Line first_line = 0;  ///< For a phase, its barrier's offset and then its number.
  std::uint32_t pattern = 0;
  Role role = Role::access;

  /// A wait has no pattern, and keeps there how often its warp had arrived at any barrier.
  [[nodiscard]] std::uint32_t arrivals_before() const { return pattern; }
};

/// Those of one line of PTX in one warp. Of a long warp, only the first are kept.
struct Requests {
  std::vector<Request> kept;
  std::uint64_t count = 0;
};

struct WarpTrace {
  StretchCounts runs;
  std::unordered_map<int, Requests> requests;
  std::uint64_t kept_requests = 0;
  std::uint32_t arrivals = 0;
  bool is_spinning =
      false;  ///< Its passes of a waiting loop depend on the simulator, and do not count.
};

/// The words of global memory through which a block signals to others.
struct Signalling {
  std::set<std::uint64_t> awaited;
  std::set<std::uint64_t> raised_before;  ///< It first waits.
  std::set<std::uint64_t> raised_after;
  unsigned waiting_warp = 0;
  unsigned fences = 0;  ///< Of the warp that waits, from then on.
  unsigned fences_before_raising = 0;
};

struct BlockTrace {
  Signalling signalling;
  std::vector<WarpTrace> warps;
  std::unordered_map<int, std::uint64_t> lanes;  ///< That ran each stretch, summed.
  double tensor_flops = 0;
  bool has_ended = false;

  /// The part of its requests that is kept.
  [[nodiscard]] double kept_part() const;
};

/// From the first byte of an allocation that any sampled block touched, to the last.
struct Extent {
  std::uint64_t first = ~0ULL;
  std::uint64_t end = 0;

  [[nodiscard]] double bytes() const { return static_cast<double>(end - first); }
};

struct Sample {
  std::map<std::uint64_t, BlockTrace> blocks;  ///< By index.
  std::vector<const BlockTrace*> typical;      ///< Spread evenly over the grid.
  /// For each axis of the grid, some blocks that follow each other along it.
  std::array<std::vector<const BlockTrace*>, 3> neighbours;
  std::map<std::uint64_t, Extent> extents;  ///< By the allocation's serial.
  std::vector<Pattern> patterns;
  std::vector<Touch> touches;
  bool blocks_have_waited = false;
  bool has_heavy_block = false;  ///< Perhaps at an end of the grid, which is not typical.
  double effort = 0;             ///< What running a block costs the simulator, in instructions.

  [[nodiscard]] std::span<const Touch> touches_of(const Pattern& pattern) const {
    return std::span(touches).subspan(pattern.first_touch, pattern.touch_count);
  }

  /// Calls `visit(request, pattern, how many it stands for)` for each request that is kept.
  template <class Visit>
  void for_each_request(const BlockTrace& block, const Visit& visit) const {
    for (const WarpTrace& warp : block.warps) {
      for (const auto& [line, requests] : warp.requests) {
        for (const Request& request : requests.kept) {
          if (request.role != Request::Role::access) continue;
          visit(request, patterns[request.pattern],
                static_cast<double>(requests.count) / static_cast<double>(requests.kept.size()));
        }
      }
    }
  }
};

inline double BlockTrace::kept_part() const {
  double kept = 1;
  double all = 1;
  for (const WarpTrace& warp : warps) {
    kept += static_cast<double>(warp.kept_requests);
    for (const auto& [line, requests] : warp.requests) all += static_cast<double>(requests.count);
  }
  return kept / all;
}

}  // namespace sim::timing
