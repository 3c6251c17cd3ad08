/// @file
/// What the model needs to know of each line of a module's PTX. Machine instructions name these
/// lines, and the engine counts how often they run.
#pragma once

#include <vector>

#include "engine/program.hpp"
#include "timing/machine_code.hpp"

namespace sim::timing {

struct PtxLine {
  int stretch = 0;  ///< The first line of the straight code that it is in. See `on_stretch`.
  Site site = no_site;
  std::string_view opcode;
  // Only the first line of a stretch has these, for all of it.
  unsigned length = 0;
  unsigned local_accesses = 0;
  unsigned flops = 0;  ///< Of one lane, tensor cores aside.
};

class PtxLines {
 public:
  explicit PtxLines(Program& program);

  /// Any number may be asked for.
  const PtxLine& operator[](int line) const {
    return lines_[static_cast<std::size_t>(line) < lines_.size() ? line : 0];
  }
  /// Whether ptxas makes one such instruction for each copy of its line. Counting those tells how
  /// far it has unrolled a loop.
  [[nodiscard]] bool is_landmark(const MachineInstruction& instruction) const;

 private:
  std::vector<PtxLine> lines_{1};
};

}  // namespace sim::timing
