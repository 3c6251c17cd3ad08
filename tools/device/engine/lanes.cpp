#include "engine/lanes.hpp"

namespace sim {
namespace {

// A table, because shifts by the lane's number do not vectorise on baseline x86-64.
constexpr std::array<Lanes, warp_size> lane_bits = [] {
  std::array<Lanes, warp_size> bits{};
  for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

}  // namespace

unsigned lane_count(Lanes lanes) { return lanes == all_lanes ? warp_size : std::popcount(lanes); }

Lanes true_lanes(const LaneValues& predicate) {
  Lanes lanes = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    lanes |= (0U - (static_cast<Lanes>(predicate[lane]) & 1U)) & lane_bits[lane];
  }
  return lanes;
}

void copy_lanes(LaneValues& to, const LaneValues& from, Lanes lanes) {
  if (lanes == all_lanes) {
    to = from;
    return;
  }
  for (const unsigned lane : EachLane{lanes}) to[lane] = from[lane];
}

}  // namespace sim
