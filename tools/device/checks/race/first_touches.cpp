#include "checks/race/first_touches.hpp"

#include <algorithm>

namespace sim {
namespace {

constexpr unsigned words_per_line = 32;

std::uint64_t word_from(std::uint64_t offset) { return (offset + 3) / 4; }

/// Of the words from `first` to `end`, those in the line of `first`.
std::uint32_t words_in_line(std::uint64_t first, std::uint64_t end) {
  return low_bits(std::min<std::uint64_t>(end - first, words_per_line)) << (first % words_per_line);
}

}  // namespace

FirstTouches::FirstTouches(std::uint64_t bytes)
    : lines_((word_from(bytes) / words_per_line + 1) * sizeof(Line)) {}

bool FirstTouches::has(std::uint32_t launch, std::uint64_t first, std::uint64_t end) const {
  for (; first < end; first = (first | (words_per_line - 1)) + 1) {
    const Line& line = lines_.as<Line>()[first / words_per_line];
    if (line.launch != launch || (words_in_line(first, end) & ~line.words) != 0) return false;
  }
  return true;
}

void FirstTouches::add(std::uint32_t launch, std::uint64_t first, std::uint64_t end) {
  for (; first < end; first = (first | (words_per_line - 1)) + 1) {
    Line& line = lines_.as<Line>()[first / words_per_line];
    line = {launch, (line.launch == launch ? line.words : 0) | words_in_line(first, end)};
  }
}

Lanes FirstTouches::note(const Access& access) {
  constexpr std::uint32_t longest_look = 1024;
  const auto launch = static_cast<std::uint32_t>(access.warp.grid->serial);
  const Shape& shape = access.shape();
  const std::uint64_t start = access.offsets.start;
  if (shape.extent() <= longest_look && has(launch, start / 4, word_from(start + shape.extent())))
    return 0;
  Lanes fresh = 0;
  // A lane that repeats the one below it is never the first.
  const Lanes mere_repeats = shape.repeats & ~(shape.follows >> 1);
  for (const unsigned first : EachLane{shape.lanes & ~shape.follows & ~mere_repeats}) {
    const unsigned count = shape.run_from(first);
    const std::uint64_t begin = access.offsets[first];
    const std::uint64_t end = begin + count * shape.bytes;
    const auto has_lane_at = [&](std::uint64_t at) {
      return has(launch, at / 4, word_from(at + shape.bytes));
    };
    if (has(launch, begin / 4, word_from(end))) continue;
    // Lanes in the middle count as the first too, which keeps their records together.
    unsigned before = 0;
    unsigned after = 0;
    while (has_lane_at(begin + before * shape.bytes)) ++before;
    while (has_lane_at(end - (after + 1) * shape.bytes)) ++after;
    fresh |= low_bits(count - before - after) << (first + before);
    add(launch, word_from(begin), end / 4);
  }
  return fresh;
}

}  // namespace sim
