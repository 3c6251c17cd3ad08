/// @file
/// The way that a warp takes through machine code, worked out from how often it ran each stretch of
/// PTX. ptxas unrolls loops, merges branches and expands instructions, so the two differ.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "timing/loops.hpp"
#include "timing/ptx_lines.hpp"

namespace sim::timing {

/// How often each stretch was run, by its first line.
using StretchCounts = std::unordered_map<int, std::uint64_t>;

class Flow {
 public:
  Flow(const MachineCode& code, const PtxLines& lines);

  [[nodiscard]] const PtxLines& lines() const { return lines_; }

  /// How often each node runs; for a loop, its passes in all.
  using Weights = std::vector<double>;
  [[nodiscard]] Weights weights(const StretchCounts& counts) const;

  /// Calls `visit(instruction's number, times)` for each instruction that runs.
  template <class Visit>
  void for_each_instruction(const Weights& weights, const Visit& visit) const {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].kind != CodeNode::Kind::block || weights[node] == 0) continue;
      const MachineBlock& block = code_.blocks[nodes_[node].block];
      for (std::uint32_t at = block.first; at < block.end; ++at) visit(at, weights[node]);
    }
  }

  /// The blocks in the order of their running, until they hold this many instructions. Those that
  /// run in only some passes of a loop are spread evenly over them.
  [[nodiscard]] std::vector<std::uint32_t> way(const Weights& weights, double instructions) const;

 private:
  struct Facts {
    /// Of a block, the stretches that tell how often it runs. Of others, all that are inside.
    std::set<int> stretches;
    std::map<int, unsigned> copies;  ///< Of each stretch, in a block or a parent's own blocks.
    int key_line = 0;                ///< Runs once in each pass of the PTX loop or function.
    unsigned unrolling = 1;
  };
  struct Walk;

  void study(std::uint32_t node);
  [[nodiscard]] std::set<int> telling_stretches(const MachineBlock& block) const;
  /// Adds the landmarks of a block to those so far, by line, and finds the most of each stretch.
  void count_copies(const MachineBlock& block, std::map<int, unsigned>& landmarks,
                    std::map<int, unsigned>& copies) const;
  /// @param share of the runs of its stretches, the part that falls to this version of them
  void weigh(std::uint32_t parent, double share, const StretchCounts& counts,
             Weights& weights) const;
  /// Of the `runs` of a loop's body, returns those that fall to the straight copies behind it.
  double weigh_tails(std::uint32_t parent, std::uint32_t loop, double runs, Weights& weights) const;
  void walk_through(std::uint32_t parent, Walk& walk) const;

  const MachineCode& code_;
  const PtxLines& lines_;
  std::vector<CodeNode> nodes_;
  std::vector<Facts> facts_;
};

}  // namespace sim::timing
