#include "grader/explain/writers.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace harness {
namespace {

/// No block's tile is longer.
constexpr std::size_t longest_edge = 4097;

Word place_of(const Buffer& buffer, const Placement& placement, const Request& request,
              std::size_t cell) {
  std::size_t byte = cell * buffer.element.bytes;
  if (buffer.pitch_bytes > 0) {
    byte = cell / buffer.cols * buffer.pitch_bytes + cell % buffer.cols * buffer.element.bytes;
  }
  for (const int piece : placement.pieces) {
    const std::size_t size = request.allocations[piece].bytes;
    if (byte < size) return {byte, piece};
    byte -= size;
  }
  return {0, placement.pieces.front()};
}

/// How far the first block's cells reach along an edge, or 0 if that is no tile's side.
std::size_t tile_side(const Mismatch& mismatch, std::span<const sim::Writer> edge) {
  const sim::Launch* launch = mismatch.launch_of(edge[0]);
  const auto other = std::ranges::find_if(edge, [&](const sim::Writer& writer) {
    // Where blocks overwrite each other, which one came last says nothing of tiles.
    return writer.launch != edge[0].launch ||
           (writer.block != edge[0].block && !edge[0].follows_another_block);
  });
  if (launch == nullptr || edge[0].is_atomic || other == edge.end()) return 0;
  const std::size_t side = other - edge.begin();
  const bool fits_the_block =
      side % launch->block[0] == 0 || (launch->block[1] > 1 && side % launch->block[1] == 0);
  return other->launch == edge[0].launch || fits_the_block ? side : 0;
}

}  // namespace

sim::Writer ask_for_writers(Mismatch& mismatch, const Placement& placement, const Hearing& hearing,
                            std::size_t cell) {
  if (!mismatch.knows_launches) return {};
  Request request = hearing.layout.request;
  const auto ask = [&](std::size_t which) {
    request.questioned.push_back(place_of(mismatch.buffer, placement, request, which));
  };
  const std::size_t across = std::min(mismatch.cols, longest_edge);
  const std::size_t down = std::min(mismatch.rows, longest_edge);
  std::size_t last_written = mismatch.states.size() - 1;
  while (last_written > 0 && mismatch.states[last_written] == CellState::unwritten) --last_written;
  for (std::size_t col = 0; col < across; ++col) ask(col);
  for (std::size_t row = 0; row < down; ++row) ask(row * mismatch.cols);
  ask(last_written);
  ask(cell);
  request.follows_non_finite =
      mismatch.states[cell] == CellState::wrong && !std::isfinite(mismatch.value(cell));

  const Run again = hearing.runner.run(request);
  hearing.runner.dismiss();  // A worker that logs writers stays slow.
  const std::span<const sim::Writer> writers = again.report.writers;
  if (again.contents != hearing.run.contents || writers.size() != request.questioned.size()) {
    return {};
  }
  mismatch.tile = {tile_side(mismatch, writers.subspan(across, down)),
                   tile_side(mismatch, writers.first(across))};
  mismatch.blocks_overlap = std::ranges::any_of(writers, [](const sim::Writer& writer) {
    return writer.follows_another_block && !writer.is_atomic;
  });
  mismatch.first_writer = writers.front();
  mismatch.last_writer = writers[across + down];
  sim::Writer writer = writers.back();
  if (mismatch.states[cell] != CellState::wrong) writer.flaw.clear();
  return writer;
}

}  // namespace harness
