#include "engine/decode/stretches.hpp"

#include "engine/core.hpp"

namespace sim {

std::vector<bool> stretch_starts(const ptx::Function& function) {
  std::vector<bool> starts(function.statements.size() + 1);
  starts[0] = true;
  for (const ptx::Label& label : function.labels) starts[label.statement] = true;
  for (std::size_t index = 0; index < function.statements.size(); ++index) {
    const std::string_view opcode = function.statements[index].opcode;
    if (opcode == "bra" || opcode == "brx" || opcode == "ret" || opcode == "exit")
      starts[index + 1] = true;
  }
  return starts;
}

Instruction stretch_mark(int first_line, Site site) {
  Instruction mark;
  mark.execute = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.core->tell<&Observer::on_stretch>(warp, instruction.ptx_line, lanes);
  };
  mark.site = site;
  mark.ptx_line = first_line;
  return mark;
}

}  // namespace sim
