#include "engine/isa/lanewise.hpp"

#include <cfenv>

namespace sim {

void lane_by_lane(Warp& warp, const Instruction& instruction, Lanes lanes) {
  constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const bool is_directed = instruction.rounding != Rounding::nearest;
  if (is_directed) std::fesetround(modes[static_cast<unsigned>(instruction.rounding)]);
  const LaneValues& a = warp.source(instruction, 0);
  const LaneValues& b = warp.source(instruction, 1);
  const LaneValues& c = warp.source(instruction, 2);
  const LaneValues& d = warp.source(instruction, 3);
  LaneValues& result = warp.result(instruction);
  for (const unsigned lane : EachLane{lanes}) {
    result[lane] = instruction.scalar(instruction, {a[lane], b[lane], c[lane], d[lane]});
  }
  if (is_directed) std::fesetround(FE_TONEAREST);
}

}  // namespace sim
