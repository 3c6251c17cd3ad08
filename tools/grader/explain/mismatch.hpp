/// @file
/// A wrong output, laid out as a grid of cells, with all that is known of how it came about.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/api/buffer.hpp"
#include "report/report.hpp"

namespace harness {

/// From best to worst.
enum class CellState : std::uint8_t { right, unwritten, wrong };

/// The cells that one block writes. A side is 0 if it is not known.
struct Tile {
  std::size_t rows = 0;
  std::size_t cols = 0;
};

struct Mismatch {
  /// @param before the cells on entry
  Mismatch(const Buffer& output, const std::string& before, std::string after);

  const Buffer& buffer;
  std::string actual;
  std::size_t rows = 1;  ///< 1 for a vector, and for jagged rows.
  std::size_t cols = 0;
  std::vector<CellState> states;
  std::vector<const Buffer*> inputs;

  // Only the simulator knows the rest.
  bool knows_launches = false;
  std::vector<sim::Launch> launches;
  Tile tile;
  bool blocks_overlap = false;  ///< Two blocks of one launch stored to one cell.
  sim::Writer first_writer;     ///< Of the first cell.
  sim::Writer last_writer;      ///< Of the last cell that was written.

  bool is_matrix() const { return rows > 1 || buffer.cols > 0; }
  CellState state(std::size_t row, std::size_t col) const { return states[row * cols + col]; }
  /// It was never written, or was copied from memory that never was.
  bool holds_no_result(std::size_t cell) const;
  std::size_t count(CellState wanted) const;
  /// The number of cells if there is none.
  std::size_t first(CellState wanted) const;
  long double value(std::size_t cell) const { return buffer.value(actual, cell); }
  long double expected(std::size_t cell) const { return buffer.value(buffer.expected, cell); }
  /// The launch that a writer was part of, or null.
  const sim::Launch* launch_of(const sim::Writer& writer) const;
};

}  // namespace harness
