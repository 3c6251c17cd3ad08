#include "engine/decode/waits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/decode/basic_blocks.hpp"
#include "engine/decode/liveness.hpp"

namespace sim {
namespace {

bool can_be_awaited(const Instruction& instruction) {
  return instruction.control == Control::call ||
         (instruction.is_strong && instruction.access != AccessKind::store);
}

struct Loop {
  std::set<Instruction*> body;
  std::vector<Source> exit_conditions;
};

std::map<std::uint32_t, Loop> loops_in(Function& function) {
  std::vector<BasicBlock> blocks = find_blocks(function);
  const std::vector<std::uint32_t> reached = find_loops(blocks);
  std::map<std::uint32_t, Loop> loops;
  for (const std::uint32_t number : reached) {
    const BasicBlock& block = blocks[number];
    const std::optional<std::uint32_t> head = loop_of(blocks, block);
    if (!head) continue;
    const auto is_outside = [&](std::uint32_t next) {
      return std::ranges::count(blocks[next].key, *head) == 0;
    };
    Loop& innermost = loops[*head];
    if (std::ranges::any_of(block.successors, is_outside))
      innermost.exit_conditions.push_back({function.code[block.end - 1].guard, 1});
    for (const std::uint32_t enclosing : block.key) {
      if (!loops.contains(enclosing)) continue;
      for (std::uint32_t at = block.start; at < block.end; ++at)
        loops[enclosing].body.insert(&function.code[at]);
    }
  }
  return loops;
}

template <class Visit>
void for_each_slot(const std::vector<SlotRange>& ranges, const Visit& visit) {
  for (const SlotRange& range : ranges) {
    for (Slot slot = range.first; slot < range.first + range.count; ++slot) visit(slot);
  }
}

/// By register.
using Writers = std::vector<std::vector<Instruction*>>;

Writers writers_in(Function& function) {
  Writers writers(function.registers);
  for (Instruction& instruction : function.code) {
    const auto note = [&](Slot slot) { writers[slot].push_back(&instruction); };
    for_each_written(instruction, note);
    if (instruction.control == Control::call)
      for_each_slot(function.calls[instruction.target].results, note);
  }
  return writers;
}

/// Follows the conditions on which a loop ends back to where their values come from.
void mark_sources_of_exits(const Function& function, const Writers& writers, const Loop& loop) {
  std::vector<Source> waiting = loop.exit_conditions;
  std::set<Slot> seen{discard_slot};
  bool has_all_branches = false;
  bool goes_through_memory = false;
  while (!waiting.empty()) {
    const Source value = waiting.back();
    waiting.pop_back();
    if (value.slot >= constant_slot || !seen.insert(value.slot).second) continue;
    // A truth that is set in several places, as for `a && b`, depends on the branches taken.
    if (value.bits <= 16 && writers[value.slot].size() > 1 && !has_all_branches) {
      has_all_branches = true;
      for (const Instruction* instruction : loop.body) waiting.push_back({instruction->guard, 1});
    }
    for (Instruction* writer : writers[value.slot]) {
      writer->is_awaited = can_be_awaited(*writer);
      if (writer->flow == Flow::memory) {
        goes_through_memory |= !writer->is_strong && loop.body.contains(writer);
        continue;
      }
      waiting.insert(waiting.end(), writer->sources.begin(), writer->sources.end());
      if (writer->control != Control::call) continue;
      for_each_slot(function.calls[writer->target].arguments,
                    [&](Slot slot) { waiting.push_back({slot, 64}); });
    }
  }
  if (!goes_through_memory) return;
  for (Instruction* instruction : loop.body) instruction->is_awaited = can_be_awaited(*instruction);
}

}  // namespace

void mark_awaited(Function& function) {
  if (std::ranges::none_of(function.code, can_be_awaited)) return;
  const std::map<std::uint32_t, Loop> loops = loops_in(function);
  if (loops.empty()) return;
  const Writers writers = writers_in(function);
  for (const auto& [head, loop] : loops) mark_sources_of_exits(function, writers, loop);
}

}  // namespace sim
