#include "engine/decode/dynamic_names.hpp"

#include <algorithm>

#include "engine/decode/liveness.hpp"

namespace sim {

std::uint16_t dynamic_name_in(const ptx::Statement& statement, const ptx::Module& module) {
  for (const ptx::Operand& operand : statement.operands) {
    if (operand.name.empty() || operand.name.starts_with('%') || operand.name.starts_with('$'))
      continue;
    const auto found = std::ranges::find_if(module.variables, [&](const ptx::Variable& variable) {
      return variable.is_extern && variable.space == Space::shared && variable.name == operand.name;
    });
    const auto place = found - module.variables.begin();
    if (found != module.variables.end() && place < 0xffff) return place + 1;
  }
  return 0;
}

void follow_dynamic_names(Function& function) {
  if (std::ranges::none_of(function.code, &Instruction::dynamic_name)) return;
  std::vector<unsigned> writes(function.registers);
  for (const Instruction& instruction : function.code)
    for_each_written(instruction, [&](Slot slot) { ++writes[slot]; });
  std::vector<std::uint16_t> names(function.registers);
  for (Instruction& instruction : function.code) {
    const bool is_access = instruction.flow == Flow::memory;
    unsigned named_sources = 0;
    for (const Source& source :
         std::span(instruction.sources).first(is_access ? 1 : Instruction::most_sources)) {
      if (source.slot >= constant_slot || names[source.slot] == 0) continue;
      instruction.dynamic_name = names[source.slot];
      ++named_sources;
    }
    const bool is_address = !is_access && named_sources < 2 && instruction.flow != Flow::select &&
                            instruction.type.bits >= 32;
    if (is_address && writes[instruction.results[0]] == 1)
      names[instruction.results[0]] = instruction.dynamic_name;
  }
}

}  // namespace sim
