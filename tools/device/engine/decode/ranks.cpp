#include "engine/decode/ranks.hpp"

#include <algorithm>

#include "engine/decode/basic_blocks.hpp"

namespace sim {
namespace {

constexpr std::uint32_t unreached = BasicBlock::unreached;

std::vector<std::uint32_t> reverse_postorder(std::vector<BasicBlock>& blocks) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(blocks.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> stack{{0, 0}};
  seen[0] = true;
  while (!stack.empty()) {
    auto& [block, visited] = stack.back();
    if (visited == blocks[block].successors.size()) {
      order.push_back(block);
      stack.pop_back();
    } else if (const std::uint32_t next = blocks[block].successors[visited++]; !seen[next]) {
      seen[next] = true;
      stack.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  for (std::uint32_t index = 0; index < order.size(); ++index) blocks[order[index]].order = index;
  return order;
}

/// Adds `head` to the key of every block from which a branch back to it can be reached.
void mark_loop(std::vector<BasicBlock>& blocks, const BasicBlock& head) {
  std::vector<std::uint32_t> waiting = head.predecessors;
  while (!waiting.empty()) {
    BasicBlock& block = blocks[waiting.back()];
    waiting.pop_back();
    const bool is_marked = !block.key.empty() && block.key.back() == head.order;
    if (block.order <= head.order || block.order == unreached || is_marked) continue;
    block.key.push_back(head.order);
    waiting.insert(waiting.end(), block.predecessors.begin(), block.predecessors.end());
  }
}

bool is_in_loop(const std::vector<BasicBlock>& blocks, const BasicBlock& block) {
  const auto goes_back = [&](std::uint32_t from) {
    return blocks[from].order >= block.order && blocks[from].order != unreached;
  };
  return block.key.size() > 1 || std::ranges::any_of(block.predecessors, goes_back);
}

}  // namespace

void assign_ranks(Function& function) {
  std::vector<BasicBlock> blocks = find_blocks(function);
  for (const BasicBlock& block : blocks) function.code[block.end - 1].ends_basic_block = true;
  std::vector<std::uint32_t> order = reverse_postorder(blocks);
  for (const std::uint32_t block : order) {
    blocks[block].key.push_back(blocks[block].order);
    mark_loop(blocks, blocks[block]);
  }
  std::ranges::sort(order, [&](auto a, auto b) { return blocks[a].key < blocks[b].key; });
  std::uint32_t rank = 0;
  for (const std::uint32_t block : order) {
    for (std::uint32_t at = blocks[block].start; at < blocks[block].end; ++at) {
      function.code[at].rank = rank++;
      function.code[at].is_in_loop = is_in_loop(blocks, blocks[block]);
    }
  }
}

}  // namespace sim
