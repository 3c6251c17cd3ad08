#include "engine/decode/ranks.hpp"

#include <algorithm>

#include "engine/decode/basic_blocks.hpp"

namespace sim {

void assign_ranks(Function& function) {
  std::vector<BasicBlock> blocks = find_blocks(function);
  for (const BasicBlock& block : blocks) function.code[block.end - 1].ends_basic_block = true;
  std::vector<std::uint32_t> order = find_loops(blocks);
  std::ranges::sort(order, [&](auto a, auto b) { return blocks[a].key < blocks[b].key; });
  std::uint32_t rank = 0;
  for (const std::uint32_t block : order) {
    for (std::uint32_t at = blocks[block].start; at < blocks[block].end; ++at) {
      function.code[at].rank = rank++;
      function.code[at].is_in_loop = loop_of(blocks, blocks[block]).has_value();
    }
  }
}

}  // namespace sim
