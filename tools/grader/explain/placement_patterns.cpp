#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "grader/explain/patterns.hpp"

namespace harness {
namespace {

/// Fewer different values than this could fall into a pattern by chance.
constexpr std::size_t convincing_values = 4;
constexpr std::size_t largest_tile = 64;

/// For a row and a column, the cell whose right value should be found there; nothing to skip it.
using CellSource = std::function<std::optional<std::size_t>(std::size_t, std::size_t)>;

bool is_moved_by(const Mismatch& mismatch, const CellSource& origin) {
  std::set<long double> explained;
  std::size_t explained_cells = 0;
  std::size_t skipped_cells = 0;
  for (std::size_t cell = 0; cell < mismatch.states.size(); ++cell) {
    if (mismatch.holds_no_result(cell)) continue;
    const auto from = origin(cell / mismatch.cols, cell % mismatch.cols);
    if (!from) {
      skipped_cells += mismatch.states[cell] == CellState::wrong ? 1 : 0;
      continue;
    }
    if (!mismatch.buffer.accepts(*from, mismatch.value(cell))) return false;
    if (mismatch.states[cell] != CellState::wrong) continue;
    ++explained_cells;
    if (explained.size() < convincing_values) explained.insert(mismatch.value(cell));
  }
  return explained.size() == convincing_values && explained_cells > skipped_cells;
}

/// "16 x 16 tile" if tiles of that size alone explain the output, and "tile" if several sizes do.
/// @param origin from a tile's side and two indices, where the value at the first of them came from
template <class TileOrigin>
std::optional<std::string> tile_that_explains(const Mismatch& mismatch, const TileOrigin& origin) {
  const std::size_t rows = mismatch.rows;
  const std::size_t cols = mismatch.cols;
  std::vector<std::size_t> tiles;
  for (std::size_t tile = 2; tile <= largest_tile; tile *= 2) {
    const bool explains = is_moved_by(mismatch, [&](std::size_t row, std::size_t col) {
      const std::size_t from_row = origin(tile, row, col);
      const std::size_t from_col = origin(tile, col, row);
      return from_row < rows && from_col < cols ? std::optional(from_row * cols + from_col)
                                                : std::nullopt;
    });
    if (explains) tiles.push_back(tile);
  }
  // In a square of one tile, there is no telling the tile from the whole.
  if (tiles.empty() || (rows == cols && tiles[0] >= rows)) return std::nullopt;
  return tiles.size() == 1 ? fmt::format("{0} x {0} tile", tiles[0]) : "tile";
}

MaybePattern mirrored_tiles(const Mismatch& mismatch) {
  const auto within = [](std::size_t tile, std::size_t own, std::size_t other) {
    return own / tile * tile + other % tile;
  };
  if (const auto tile = tile_that_explains(mismatch, within)) {
    return ErrorPattern{
        "not-transposed-within-tiles",
        fmt::format("Each {} is in the right place, but inside it rows and columns are exchanged. "
                    "If the task is to transpose, the cells within a tile were not: read the tile "
                    "with its two indices the other way round.",
                    *tile)};
  }
  const auto between = [](std::size_t tile, std::size_t own, std::size_t other) {
    return other / tile * tile + own % tile;
  };
  if (const auto tile = tile_that_explains(mismatch, between)) {
    return ErrorPattern{
        "tiles-not-exchanged",
        fmt::format("Each {} is right inside, but lies across the diagonal from its "
                    "place. Exchange blockIdx.x and blockIdx.y where it is stored.",
                    *tile)};
  }
  return std::nullopt;
}

MaybePattern transposed_whole(const Mismatch& mismatch) {
  const std::size_t rows = mismatch.rows;
  const std::size_t cols = mismatch.cols;
  // A small square may be one tile.
  if (rows == cols && rows <= largest_tile) return std::nullopt;
  if (is_moved_by(mismatch, [&](std::size_t row, std::size_t col) {
        const std::size_t cell = row * cols + col;
        return cell % rows * cols + cell / rows;
      })) {
    return ErrorPattern{"transposed",
                        fmt::format("The output is the transpose of what it should be: every value "
                                    "is there, but `{}` was filled column by column. It has {} "
                                    "columns, so a cell lies at row * {} + col.",
                                    mismatch.buffer.name, cols, cols)};
  }
  if (is_moved_by(mismatch, [&](std::size_t row, std::size_t col) { return col * rows + row; })) {
    return ErrorPattern{"rows-and-columns-swapped",
                        "Rows and columns are swapped in an index: every value is there, but it "
                        "was fetched from col * rows + row in place of row * cols + col. Check "
                        "which size multiplies which index."};
  }
  return std::nullopt;
}

MaybePattern shifted(const Mismatch& mismatch) {
  const std::size_t cols = mismatch.cols;
  for (const int step : {-1, 1}) {
    const auto along = [&](std::size_t row, std::size_t col) {
      return col + step < cols ? std::optional(row * cols + col + step) : std::nullopt;
    };
    const auto down = [&](std::size_t row, std::size_t col) {
      return row + step < mismatch.rows ? std::optional((row + step) * cols + col) : std::nullopt;
    };
    const bool is_along = is_moved_by(mismatch, along);
    if (!is_along && !is_moved_by(mismatch, down)) continue;
    return ErrorPattern{
        "shifted", fmt::format("Each {0} holds what belongs in the {0} {1} it. An index is off "
                               "by one, or one term too {2} is taken.",
                               is_along ? "cell" : "row", step < 0 ? "before" : "after",
                               step < 0 ? "few" : "many")};
  }
  return std::nullopt;
}

}  // namespace

MaybePattern wrong_after_the_start(const Mismatch& mismatch) {
  const std::size_t cells = mismatch.states.size();
  const std::size_t start = mismatch.first(CellState::wrong);
  const bool is_row = mismatch.rows > 1 && start == mismatch.cols;
  if ((start != 1 && !is_row) || mismatch.count(CellState::unwritten) > 0 || cells < start + 32 ||
      50 * mismatch.count(CellState::wrong) < 48 * (cells - start) || mismatch.cols == 1) {
    return std::nullopt;
  }
  return ErrorPattern{
      "only-the-start-right",
      is_row ? "The first row is right, and next to nothing after it. Look at the step from one "
               "row to the next in every buffer: its width, or its own pitch."
             : "The first cell is right, and next to nothing after it. Look at what changes from "
               "one cell to the next: a factor in an index, or what is carried over."};
}

MaybePattern placement_pattern(const Mismatch& mismatch) {
  if (mismatch.rows > 1 && mismatch.cols > 1) {
    if (MaybePattern pattern = transposed_whole(mismatch)) return pattern;
    if (MaybePattern pattern = mirrored_tiles(mismatch)) return pattern;
  }
  return shifted(mismatch);
}

}  // namespace harness
