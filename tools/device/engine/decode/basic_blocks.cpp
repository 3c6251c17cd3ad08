#include "engine/decode/basic_blocks.hpp"

#include <algorithm>

namespace sim {
namespace {

std::vector<std::uint32_t> jump_targets(const Function& function, const Instruction& instruction) {
  if (instruction.control == Control::branch) return {instruction.target};
  if (instruction.control == Control::branch_table)
    return function.branch_tables[instruction.target];
  return {};
}

bool jumps_away(const Instruction& instruction) {
  return instruction.control == Control::branch || instruction.control == Control::branch_table ||
         instruction.control == Control::ret || instruction.control == Control::exit;
}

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

}  // namespace

std::vector<BasicBlock> find_blocks(const Function& function) {
  const std::vector<Instruction>& code = function.code;
  std::vector<bool> starts_block(code.size() + 1);
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    if (jumps_away(code[at])) starts_block[at + 1] = true;
    for (const std::uint32_t target : jump_targets(function, code[at])) starts_block[target] = true;
  }
  std::vector<BasicBlock> blocks;
  std::vector<std::uint32_t> block_of(code.size());
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    if (at == 0 || starts_block[at]) blocks.emplace_back().start = at;
    blocks.back().end = at + 1;
    block_of[at] = blocks.size() - 1;
  }
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    const Instruction& last = code[blocks[block].end - 1];
    std::vector<std::uint32_t> targets = jump_targets(function, last);
    if (!jumps_away(last) || last.guard != discard_slot) targets.push_back(blocks[block].end);
    for (const std::uint32_t target : targets) {
      blocks[block].successors.push_back(block_of[target]);
      blocks[block_of[target]].predecessors.push_back(block);
    }
  }
  return blocks;
}

std::vector<std::uint32_t> find_loops(std::vector<BasicBlock>& blocks) {
  std::vector<std::uint32_t> order = reverse_postorder(blocks);
  for (const std::uint32_t block : order) {
    blocks[block].key.push_back(blocks[block].order);
    mark_loop(blocks, blocks[block]);
  }
  return order;
}

std::optional<std::uint32_t> loop_of(const std::vector<BasicBlock>& blocks,
                                     const BasicBlock& block) {
  const auto goes_back = [&](std::uint32_t from) {
    return blocks[from].order >= block.order && blocks[from].order != unreached;
  };
  if (std::ranges::any_of(block.predecessors, goes_back)) return block.order;
  return block.key.size() > 1 ? std::optional(block.key[block.key.size() - 2]) : std::nullopt;
}

}  // namespace sim
