#include "engine/decode/steps.hpp"

#include <algorithm>

namespace sim {
namespace {

/// Only the scheduler makes lanes wait or part, lets others in, and sees that a loop ends.
Operator step_at(const std::vector<Instruction>& code, std::size_t at, bool is_alone) {
  const Instruction& instruction = code[at];
  const auto goes_ahead = [&](std::size_t to) {
    return is_alone && to < code.size() && code[to].rank > instruction.rank;
  };
  const bool is_guarded = instruction.guard != discard_slot;
  if (instruction.control == Control::branch) {
    const bool is_quick = goes_ahead(instruction.target) && (!is_guarded || goes_ahead(at + 1));
    return is_quick ? Operator::branch_ahead : Operator::stop;
  }
  if (is_guarded || (instruction.ends_basic_block && !goes_ahead(at + 1))) return Operator::stop;
  if (instruction.control == Control::collective) return is_alone ? Operator::meet : Operator::stop;
  const bool only_moves_data = instruction.operation != Operator::other ||
                               instruction.scalar != nullptr || instruction.flow == Flow::memory;
  const bool is_quick =
      only_moves_data && instruction.control == Control::none && !swaps(instruction);
  return is_quick ? instruction.operation : Operator::stop;
}

bool skips_plain_code(const std::vector<Instruction>& code, std::size_t at, bool tracks_unset) {
  const Instruction& branch = code[at];
  if (branch.steps[1] != Operator::branch_ahead || branch.target <= at) return false;
  for (std::size_t inner = at + 1; inner < branch.target; ++inner) {
    const Instruction& instruction = code[inner];
    const bool loads = instruction.flow == Flow::memory && instruction.result_count != 0;
    if (instruction.steps[1] > Operator::other || (loads && tracks_unset)) return false;
  }
  return true;
}

}  // namespace

void assign_steps(Function& function, bool tracks_unset) {
  std::vector<Instruction>& code = function.code;
  for (std::size_t at = code.size(); at-- > 0;) {
    Instruction& instruction = code[at];
    instruction.steps = {step_at(code, at, false), step_at(code, at, true)};
    instruction.skips_plain_code = skips_plain_code(code, at, tracks_unset);
    std::ranges::transform(
        instruction.sources, instruction.source_registers.begin(),
        [](Source source) { return source.slot < constant_slot ? source.slot : discard_slot; });
  }
}

}  // namespace sim
