/// @file
/// The size and name of a case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace harness {

/// When a case runs. All but the ordinary ones wait until those have passed.
enum class Round : std::uint8_t { ordinary, again, large, sampled };

struct Shape {
  int rows = 1;
  int cols = 1;
  std::string name;                ///< For `--case`: "257", "2x33" or "2x33-negative".
  std::string label;               ///< For people: "257 elements, one past a block".
  std::string flavor;              ///< Tells cases of one size apart; see `with`.
  bool is_measured = false;        ///< @private
  bool is_gpu_only = false;        ///< @private
  bool is_optimised_only = false;  ///< @private
  bool is_extra = false;           ///< Added with `--extra-case`.
  Round round = Round::ordinary;   ///< @private

  int count() const { return rows * cols; }

  /// Budgets are judged on this case. Make it large enough for edges not to matter.
  Shape measured() const;
  /// Runs last, optimised and without the slow checks. For millions of elements, or a long side.
  Shape large() const;
  /// Too slow for the simulator.
  Shape gpu_only() const;
  /// Skips the slow checks for races and unset values. For a large case that is there for its
  /// values, when a smaller one takes every path of the code.
  Shape optimised_only() const;
  /// The same size with other data, which the case picks by looking at `flavor`.
  Shape with(const std::string& data_flavor) const;
  /// For sizes that people know by other words than rows and columns: "queries = 2, keys = 31".
  Shape labelled(const std::string& words) const;
};

using Shapes = std::vector<Shape>;

/// The largest length of a vector, unless its contract names another.
constexpr int longest_vector = 1 << 30;
/// The same for each side of a matrix.
constexpr int longest_side = 32'768;

/// One row of `n` elements. The note says what is special: "one past a block".
Shape length(int n, const std::string& note = "");
Shape matrix(int rows, int cols, const std::string& note = "");

/// A matrix for every pair of sides.
Shapes crossed(std::initializer_list<int> sides);

/// Both lists. Where a name is in both, the shape from `more` is kept.
Shapes operator+(Shapes shapes, const Shapes& more);
Shapes operator+(Shapes shapes, const Shape& added);

/// Lengths on both sides of a warp and of common block sizes, up to 4,099.
Shapes short_lengths();

/// A large case past 2^24 elements, where a float stops counting and two levels of 4,096 end.
Shape large_length();

/// Two large matrices past 2^24 cells: the widest allowed, and the tallest.
Shapes large_matrices();

/// The short lengths, 65,536, and a measured one beyond it.
Shapes vector_lengths();

/// Matrices on both sides of common block sizes, far from square both ways, and a measured one.
Shapes matrix_shapes();

}  // namespace harness
