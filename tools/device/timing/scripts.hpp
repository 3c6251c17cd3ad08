/// @file
/// A sampled block, made ready for the model to play: each warp's way through the machine code, and
/// the requests that its memory instructions make.
#pragma once

#include "timing/trace.hpp"

namespace sim::timing {

/// Requests that the instructions of one PTX line take in turn.
struct Feed {
  std::span<const Request> requests;
  double pace = 0;  ///< For each instruction. Below 1, no lane takes part in some of them.
};

struct WarpScript {
  std::vector<std::uint32_t> way;
  std::vector<Feed> feeds;
};

struct BlockScript {
  std::vector<WarpScript> warps;
  std::unordered_map<Line, unsigned> arrivals;  ///< That each phase of a barrier waits for.
};

class ScriptWriter {
 public:
  ScriptWriter(const MachineCode& code, const Flow& flow);

  /// @param part how much of each warp's way is wanted
  [[nodiscard]] BlockScript write(const BlockTrace& block, double part) const;
  /// For an instruction that uses memory, its place among a warp's feeds.
  [[nodiscard]] std::uint32_t feed_of(std::uint32_t instruction) const {
    return feed_numbers_[instruction];
  }

 private:
  const Flow& flow_;
  std::vector<std::uint32_t> feed_numbers_;
  std::vector<int> feed_lines_{0};
};

}  // namespace sim::timing
