/// @file
/// A function's control-flow graph.
#pragma once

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

/// In the order of the code. Their `order` and `key` are left for `assign_ranks`.
std::vector<BasicBlock> find_blocks(const Function& function);

}  // namespace sim
