/// @file
/// A function's control-flow graph.
#pragma once

#include <optional>

#include "engine/instruction.hpp"

namespace sim {

struct BasicBlock {
  static constexpr std::uint32_t unreached = ~0U;

  std::uint32_t start = 0;
  std::uint32_t end = 0;
  std::vector<std::uint32_t> successors;
  std::vector<std::uint32_t> predecessors;
  std::uint32_t order = unreached;  // In reverse postorder.
  /// The order of each enclosing loop's head, outermost first, and then its own.
  std::vector<std::uint32_t> key;
};

/// In the order of the code. Their `order` and `key` are left for `find_loops`.
std::vector<BasicBlock> find_blocks(const Function& function);
/// Gives each block its `order` and `key`, and returns those that can be reached, in that order.
std::vector<std::uint32_t> find_loops(std::vector<BasicBlock>& blocks);
/// The order of the head of the innermost loop that a block is in, if it is in any.
std::optional<std::uint32_t> loop_of(const std::vector<BasicBlock>& blocks,
                                     const BasicBlock& block);

}  // namespace sim
