#include "engine/decode/basic_blocks.hpp"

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

}  // namespace sim
