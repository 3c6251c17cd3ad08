#include <fmt/format.h>

#include <algorithm>

#include "grader/explain/patterns.hpp"

namespace harness {
namespace {

/// One direction of an output that is written from its first cell up to some point.
struct Reach {
  std::size_t written;
  std::size_t side;
  std::size_t tile;
  const char* unit;

  std::size_t missing() const { return side - written; }
  bool ends_with_a_tile() const { return tile > 0 && written % tile == 0; }
  std::string last_ones() const {
    return missing() == 1 ? fmt::format("last {}", unit)
                          : fmt::format("last {} {}s", missing(), unit);
  }
};

using Reaches = std::vector<Reach>;

std::size_t blocks_to_cover(std::size_t side, std::size_t tile) { return (side + tile - 1) / tile; }

std::string dimensions(const std::array<std::uint32_t, 3>& size) {
  if (size[2] > 1) return fmt::format("{} x {} x {}", size[0], size[1], size[2]);
  return size[1] > 1 ? fmt::format("{} x {}", size[0], size[1]) : std::to_string(size[0]);
}

/// Down and across, if the written cells are a rectangle in the corner. One, if they are all the
/// cells up to some index. Otherwise none.
Reaches reaches_of(const Mismatch& mismatch) {
  std::size_t rows = 0;
  std::size_t cols = 0;
  while (rows < mismatch.rows && mismatch.state(rows, 0) == CellState::right) ++rows;
  while (cols < mismatch.cols && mismatch.state(0, cols) == CellState::right) ++cols;
  const std::size_t written = mismatch.count(CellState::right);
  bool is_rectangle = mismatch.is_matrix() && rows * cols == written;
  for (std::size_t cell = 0; is_rectangle && cell < written; ++cell) {
    is_rectangle = mismatch.state(cell / cols, cell % cols) == CellState::right;
  }
  if (is_rectangle) {
    return {{rows, mismatch.rows, mismatch.tile.rows, "row"},
            {cols, mismatch.cols, mismatch.tile.cols, "column"}};
  }
  if (mismatch.first(CellState::unwritten) != written) return {};
  return {{written, mismatch.states.size(), mismatch.rows == 1 ? mismatch.tile.cols : 0, "cell"}};
}

MaybePattern nothing_written(const Mismatch& mismatch) {
  if (!mismatch.knows_launches) return std::nullopt;
  if (mismatch.launches.empty()) {
    return ErrorPattern{"nothing-launched",
                        "No kernel was launched. A kernel runs only when host code starts it, as "
                        "in `kernel<<<blocks, threads>>>(...)`."};
  }
  if (std::ranges::any_of(mismatch.launches, &sim::Launch::storing_threads)) {
    if (mismatch.buffer.on_host) return std::nullopt;
    return ErrorPattern{
        "stored-elsewhere",
        fmt::format("Kernels ran and stored to other memory, but no thread stored "
                    "to `{}`. Check the guard on that store and the order of the launch's "
                    "arguments, and that the result is not left in another buffer.",
                    mismatch.buffer.name)};
  }
  return ErrorPattern{"nothing-stored",
                      fmt::format("`{}` ran, but none of its threads stored to global memory. Look "
                                  "for a guard that turns every thread away, or a missing store.",
                                  mismatch.launches.back().kernel)};
}

/// Whether the grid's `axis`, which walks along `cut` and falls short, has as many blocks as
/// `other` needs, while the second axis has as many as `cut` needs.
bool is_sized_crosswise(const sim::Launch& launch, int axis, const Reach& cut, const Reach& other) {
  const std::size_t blocks = launch.grid[axis];
  const std::size_t other_blocks = launch.grid[1 - axis];
  if (cut.written != blocks * cut.tile || other_blocks <= blocks) return false;
  const auto suits = [&](std::size_t count, std::size_t side) {
    return std::ranges::any_of(
        std::array<std::size_t, 3>{cut.tile, launch.block[0], launch.block[1]},
        [&](std::size_t tile) { return count == blocks_to_cover(side, tile); });
  };
  return suits(blocks, other.side) && suits(other_blocks, cut.side) &&
         other_blocks != blocks_to_cover(other.side, launch.block[1 - axis]) &&
         other_blocks != blocks_to_cover(other.side, cut.tile);
}

MaybePattern swapped_grid(const Reaches& reaches, const sim::Launch& launch) {
  if (reaches.size() != 2 || (reaches[0].missing() > 0) == (reaches[1].missing() > 0)) {
    return std::nullopt;
  }
  const int cut = reaches[0].missing() > 0 ? 0 : 1;
  for (const int axis : {0, 1}) {
    if (!is_sized_crosswise(launch, axis, reaches[cut], reaches[1 - cut])) continue;
    return ErrorPattern{
        "rows-and-columns-swapped",
        fmt::format("Rows and columns are swapped between the grid and the kernel. The kernel uses "
                    "{0} for the side of {1} cells, but the grid of {2} x {3} blocks has its {0} "
                    "sized for the side of {4}.",
                    axis == 0 ? 'x' : 'y', reaches[cut].side, launch.grid[0], launch.grid[1],
                    reaches[1 - cut].side)};
  }
  return std::nullopt;
}

MaybePattern only_first_block(const Mismatch& mismatch, const Reaches& reaches,
                              const sim::Launch& launch) {
  const sim::Writer& first = mismatch.first_writer;
  const sim::Writer& last = mismatch.last_writer;
  const auto is_one_tile = [](const Reach& reach) {
    return reach.missing() == 0 || reach.written == reach.tile;
  };
  if (first.launch != last.launch || first.is_atomic ||
      !std::ranges::all_of(reaches, is_one_tile)) {
    return std::nullopt;
  }
  const std::string seen = "Only the first block's cells were written. ";
  if (launch.grid == std::array<std::uint32_t, 3>{1, 1, 1}) {
    return ErrorPattern{"first-block-only",
                        seen + fmt::format("The launch has a single block, of {} threads. Work out "
                                           "the number of blocks from the size, and round it up.",
                                           dimensions(launch.block))};
  }
  if (!first.follows_another_block) return std::nullopt;
  return ErrorPattern{
      "first-block-only",
      seen + fmt::format("The grid has {} blocks, but they write the same cells. An "
                         "index must include blockIdx.",
                         dimensions(launch.grid))};
}

ErrorPattern missing_end(Reaches reaches, const sim::Launch* launch, bool blocks_overlap) {
  const char* name = reaches.size() == 1 ? "tail-missing" : "edge-missing";
  std::erase_if(reaches, [](const Reach& reach) { return reach.missing() == 0; });
  const bool is_single = reaches.size() == 1 && reaches[0].missing() == 1;
  std::string text = "The " + reaches[0].last_ones();
  if (reaches.size() > 1) text += " and the " + reaches[1].last_ones();
  text += is_single ? " is missing. " : " are missing. ";
  if (blocks_overlap) {
    text +=
        "Other cells were written by two blocks, so blocks start closer together than the width of "
        "what each covers. Check what blockIdx is multiplied by.";
  } else if (launch != nullptr && std::ranges::all_of(reaches, &Reach::ends_with_a_tile)) {
    text += fmt::format(
        "What is written ends exactly where a block does, in a grid of {} blocks of {} threads. "
        "Usually the grid is too small: it is rounded down, or it is fixed and the kernel has no "
        "loop.",
        dimensions(launch->grid), dimensions(launch->block));
  } else {
    text +=
        "Usually a guard turns away threads that still have a cell to write, a loop stops too "
        "early, or a size is rounded down.";
  }
  return {name, text};
}

}  // namespace

MaybePattern coverage_pattern(const Mismatch& mismatch) {
  if (mismatch.count(CellState::right) == 0) return nothing_written(mismatch);
  const Reaches reaches = reaches_of(mismatch);
  if (reaches.empty()) return std::nullopt;
  const sim::Launch* launch = mismatch.launch_of(mismatch.first_writer);
  if (launch != nullptr) {
    if (MaybePattern pattern = swapped_grid(reaches, *launch)) return pattern;
    if (MaybePattern pattern = only_first_block(mismatch, reaches, *launch)) return pattern;
  }
  return missing_end(reaches, launch, mismatch.blocks_overlap);
}

}  // namespace harness
