#include "server/wrapped_offsets.hpp"

#include <algorithm>
#include <utility>

namespace sim {
namespace {

constexpr std::uint64_t wrap_bytes = std::uint64_t{1} << 32;

}  // namespace

void WrappedOffsets::note(const Access& access) {
  const Dim3& blocks = access.warp.grid->blocks;
  const Allocation* buffer = &access.allocation();
  if (buffer->bytes <= wrap_bytes || volume(blocks) != blocks[0] || access.warp.index != 0 ||
      (access.lanes & 1) == 0)
    return;
  auto course = std::ranges::find_if(courses_, [&](const Course& each) {
    return each.instruction == &access.instruction && each.buffer == buffer;
  });
  if (course == courses_.end())
    course = courses_.insert(course, {&access.instruction, buffer, access.site(), {}});
  course->offsets.try_emplace(access.warp.block->index, access.offsets[0]);
}

std::optional<WrappedOffset> WrappedOffsets::take_first() {
  for (const Course& course : std::exchange(courses_, {})) {
    if (auto wrap = wrap_in(course)) return wrap;
  }
  return std::nullopt;
}

std::optional<WrappedOffset> WrappedOffsets::wrap_in(const Course& course) {
  constexpr std::size_t fewest_blocks = 5;
  if (course.offsets.size() < fewest_blocks) return std::nullopt;
  const auto [first_block, start] = *course.offsets.begin();
  const auto [second_block, second] = *std::next(course.offsets.begin());
  if (second <= start) return std::nullopt;
  const std::uint64_t step = (second - start) / (second_block - first_block);
  std::optional<WrappedOffset> wrap;
  for (const auto& [block, actual] : course.offsets) {
    const std::uint64_t expected = start + step * (block - first_block);
    if (actual > expected || (expected - actual) % wrap_bytes != 0) return std::nullopt;
    if (!wrap && actual < expected && expected < course.buffer->bytes)
      wrap = {course.buffer, course.site, block, expected, actual};
  }
  return wrap;
}

}  // namespace sim
