#include "engine/decode/liveness.hpp"

#include "engine/decode/basic_blocks.hpp"

namespace sim {

std::vector<Lifetime> lifetimes_in(const Function& function) {
  const std::vector<BasicBlock> blocks = find_blocks(function);
  std::vector<Lifetime> lifetimes(function.registers);
  // For each register, the blocks that need it on entry, and those that certainly write it.
  std::vector<std::vector<std::uint32_t>> readers(function.registers);
  std::vector<std::vector<std::uint32_t>> writers(function.registers);
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    for (std::uint32_t at = blocks[block].start; at < blocks[block].end; ++at) {
      const Instruction& instruction = function.code[at];
      for_each_read(instruction, [&](Slot slot) {
        lifetimes[slot].include(at);
        if (writers[slot].empty() || writers[slot].back() != block) readers[slot].push_back(block);
      });
      for_each_written(instruction, [&](Slot slot) {
        lifetimes[slot].include(at);
        if (instruction.guard == discard_slot) writers[slot].push_back(block);
      });
    }
  }

  std::vector<Slot> last_needed(blocks.size(), constant_slot);
  for (Slot slot = 0; slot < function.registers; ++slot) {
    for (std::vector<std::uint32_t>& waiting = readers[slot]; !waiting.empty();) {
      const std::uint32_t block = waiting.back();
      waiting.pop_back();
      if (last_needed[block] == slot) continue;
      last_needed[block] = slot;
      lifetimes[slot].include(blocks[block].start);
      lifetimes[slot].is_read_first |= block == 0;
      for (const std::uint32_t earlier : blocks[block].predecessors) {
        lifetimes[slot].include(blocks[earlier].end - 1);
        if (!std::ranges::binary_search(writers[slot], earlier)) waiting.push_back(earlier);
      }
    }
  }
  return lifetimes;
}

}  // namespace sim
