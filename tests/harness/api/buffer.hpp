/// @file
/// A pointer argument with its element type erased, so that one compiled harness serves them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace harness {

struct Element {
  enum class Kind { signed_integer, unsigned_integer, real };
  Kind kind = Kind::real;
  std::size_t bytes = 0;
  bool is_bfloat16 = false;
};

/// A cell is right if it is within `absolute + relative * |expected|` of the expected value.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

struct Buffer {
  std::string name;
  Element element;
  bool is_input = false;
  bool is_output = false;
  bool on_host = false;
  bool is_pinned = false;
  bool is_managed = false;  ///< It then counts as pinned too: host and kernels both reach it.
  bool is_scalar = false;
  bool is_elapsed_time = false;
  bool is_returned = false;  ///< It is the function's value, and no parameter.
  bool describes_layout = false;
  std::size_t picture_channels = 0;  ///< 0 unless it is a picture.
  std::size_t struct_cells = 1;      ///< So many neighbours belong together.
  std::string initial;   ///< The bytes of the cells on entry, without padding; inputs only.
  std::string expected;  ///< The bytes of the cells on return, without padding; outputs only.
  Tolerance tolerance;
  std::vector<double> cell_tolerances;  ///< Added to `tolerance`, if there are any.
  std::size_t cols = 0;                 ///< 0 unless it is a matrix in one allocation.
  std::size_t pitch_bytes = 0;          ///< 0 unless its rows are padded.
  std::vector<int> row_lengths;         ///< Empty unless it is a table of separate rows.

  /// In a sampled case, in place of `initial` and `expected`: the size, and what each word holds.
  std::size_t vast_bytes = 0;
  std::uint32_t filling = 0;

  std::size_t bytes() const { return vast_bytes + (is_input ? initial.size() : expected.size()); }
  std::size_t cells() const { return bytes() / element.bytes; }

  /// "floats", "ints", ...
  std::string elements() const;
  /// "c[7]", "c[2][5]" or "*total".
  std::string cell_name(std::size_t cell) const;
  /// The value of a cell of `data`, which is laid out like `expected`.
  long double value(const std::string& data, std::size_t cell) const;
  /// The shortest text that tells a cell's value from its neighbours.
  std::string shown(long double value) const;
  /// Whether a cell of the output may hold this value. NaN is never accepted.
  bool accepts(std::size_t cell, long double actual) const;
  /// Whether the output may hold `data`, which is laid out like `expected`.
  bool accepts_all(const std::string& data) const;
  /// How far a cell may be from its expected value.
  long double allowed_error(std::size_t cell) const;
};

}  // namespace harness
