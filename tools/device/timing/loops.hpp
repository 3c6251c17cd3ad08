/// @file
/// The loops of machine code, and the functions that it calls, as a tree.
#pragma once

#include <vector>

#include "timing/machine_code.hpp"

namespace sim::timing {

struct CodeNode {
  enum class Kind : std::uint8_t { block, loop, function };

  Kind kind = Kind::block;
  std::uint32_t block = 0;                   ///< Itself, or else its first.
  std::uint32_t latch = 0;                   ///< Of a loop: the block that goes back.
  bool is_certain = false;                   ///< Of a block: it runs in every pass of its parent.
  std::vector<std::uint32_t> children = {};  ///< By address. A function follows its call.
};

/// The first node is the kernel. Blocks that cannot be reached are left out, and so are the ways
/// that ptxas's routines take for rare numbers. A function of the program's appears at one call.
std::vector<CodeNode> find_loops(const MachineCode& code);

}  // namespace sim::timing
