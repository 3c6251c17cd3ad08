#include "timing/scripts.hpp"

#include <cmath>

namespace sim::timing {

ScriptWriter::ScriptWriter(const MachineCode& code, const Flow& flow)
    : flow_(flow), feed_numbers_(code.instructions.size()) {
  std::map<int, std::uint32_t> numbers;
  for (std::size_t at = 0; at < code.instructions.size(); ++at) {
    const MachineInstruction& instruction = code.instructions[at];
    // The load of a loop of compare-and-swap has the atomic's line, and is paid for with it.
    const bool is_first_guess =
        instruction.is("LDS") && flow.lines()[instruction.ptx_line].opcode == "atom";
    if ((instruction.unit != Unit::memory && !instruction.is("LDC") && !instruction.is("SYNCS")) ||
        instruction.is_local || is_first_guess) {
      continue;
    }
    const auto [number, is_new] = numbers.try_emplace(instruction.ptx_line, feed_lines_.size());
    if (is_new) feed_lines_.push_back(instruction.ptx_line);
    feed_numbers_[at] = number->second;
  }
}

BlockScript ScriptWriter::write(const BlockTrace& block, double part) const {
  BlockScript script;
  for (const WarpTrace& trace : block.warps) {
    const Flow::Weights weights = flow_.weights(trace.runs);
    std::vector<double> issued(feed_lines_.size());
    double instructions = 0;
    flow_.for_each_instruction(weights, [&](std::uint32_t at, double times) {
      instructions += times;
      issued[feed_numbers_[at]] += times;
    });
    WarpScript& warp = script.warps.emplace_back();
    warp.way = flow_.way(weights, part < 1 ? part * instructions : HUGE_VAL);
    warp.feeds.resize(feed_lines_.size());
    for (std::size_t feed = 1; feed < feed_lines_.size(); ++feed) {
      const auto found = trace.requests.find(feed_lines_[feed]);
      if (found == trace.requests.end() || issued[feed] == 0) continue;
      warp.feeds[feed] = {found->second.kept,
                          static_cast<double>(found->second.count) / issued[feed]};
      for (const Request& request : found->second.kept) {
        if (request.role == Request::Role::arrival) ++script.arrivals[request.first_line];
      }
    }
  }
  return script;
}

}  // namespace sim::timing
