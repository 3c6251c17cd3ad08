#include "grader/explain/cell_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace harness {
namespace {

// One past a power of two, so that "one past a tile" is drawn at the tile's own scale.
constexpr std::size_t most_map_rows = 17;
constexpr std::size_t most_map_cols = 65;
constexpr std::size_t most_rows_of_a_column = 5;
constexpr std::size_t most_borders = 8;

/// One direction of the map.
struct MapAxis {
  MapAxis(std::size_t side, std::size_t most_marks, std::size_t tile) : cells(side) {
    while (cells > scale * most_marks) scale *= 2;
    marks = (cells + scale - 1) / scale;
    if (tile < cells && tile % scale == 0 && tile / scale >= 2) tile_marks = tile / scale;
    if (tile_marks > 0 && marks / tile_marks > most_borders) tile_marks = 0;
  }
  bool has_border_before(std::size_t mark) const {
    return tile_marks > 0 && mark > 0 && mark % tile_marks == 0;
  }

  std::size_t cells;
  std::size_t scale = 1;
  std::size_t marks = 0;
  std::size_t tile_marks = 0;
};

std::string caption(const Mismatch& mismatch, const MapAxis& down, const MapAxis& across,
                    const std::string& of_case) {
  const auto size = [&](std::size_t rows, std::size_t cols) {
    return mismatch.is_matrix() ? fmt::format("{} x {}", rows, cols) : std::to_string(cols);
  };
  std::string text = fmt::format("  `{}`{}, {} cells:   . right   X wrong   ? never written\n",
                                 mismatch.buffer.name, of_case.empty() ? "" : " in case " + of_case,
                                 size(down.cells, across.cells));
  std::string notes;
  if (down.scale * across.scale > 1) {
    notes += fmt::format(" A mark is the worst of {} cells.", size(down.scale, across.scale));
  }
  if (down.tile_marks + across.tile_marks > 0) notes += " Lines divide the blocks' tiles.";
  return notes.empty() ? text : text + ' ' + notes + '\n';
}

}  // namespace

std::string cell_map(const Mismatch& mismatch, const std::string& of_case) {
  const std::size_t cells = mismatch.states.size();
  if (mismatch.count(CellState::unwritten) == cells || mismatch.count(CellState::wrong) == cells) {
    return "";
  }
  const MapAxis down(mismatch.rows, mismatch.cols == 1 ? most_rows_of_a_column : most_map_rows,
                     mismatch.tile.rows);
  const MapAxis across(mismatch.cols, most_map_cols, mismatch.tile.cols);
  std::vector<CellState> marks(down.marks * across.marks, CellState::right);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    CellState& mark = marks[cell / mismatch.cols / down.scale * across.marks +
                            cell % mismatch.cols / across.scale];
    mark = std::max(mark, mismatch.states[cell]);
  }

  std::string text = caption(mismatch, down, across, of_case);
  for (std::size_t row = 0; row < down.marks; ++row) {
    std::string border;
    std::string line;
    for (std::size_t col = 0; col < across.marks; ++col) {
      border += across.has_border_before(col) ? "+-" : "-";
      if (across.has_border_before(col)) line += '|';
      line += ".?X"[static_cast<int>(marks[row * across.marks + col])];
    }
    if (down.has_border_before(row)) text += fmt::format("  {:>5}  {}\n", "", border);
    const std::string label = mismatch.is_matrix() ? std::to_string(row * down.scale) : "";
    text += fmt::format("  {:>5}  {}\n", label, line);
  }
  return text;
}

}  // namespace harness
