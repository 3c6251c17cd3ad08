/// @file
/// All that an exercise's bench.cu needs. See docs/bench.md.
#pragma once

#include "trial.cuh"

namespace bench {

/// A vector, a square or a cube.
struct Size {
  int side = 1;
  int dimensions = 1;
  std::string flavor;  ///< Tells sizes with different data apart.

  /// Of a vector or a square.
  std::size_t cells() const { return static_cast<std::size_t>(side) * (dimensions > 1 ? side : 1); }

  Size with(const std::string& data_flavor) const { return {side, dimensions, data_flavor}; }

  /// For a card with little memory. An odd side stays odd, because that is its point.
  Size halved() const { return {side / 2 | side % 2, dimensions, flavor}; }

  /// "2^28", "16384 x 16384" or "2^30, skewed".
  std::string label() const {
    const bool as_power = dimensions == 1 && __builtin_popcount(side) == 1;
    std::string text = as_power ? "2^" + std::to_string(__builtin_ctz(side)) : std::to_string(side);
    for (int more = 1; more < dimensions; ++more) text += " x " + std::to_string(side);
    return flavor.empty() ? text : text + ", " + flavor;
  }
};

inline Size length(int n) { return {n, 1, ""}; }
inline Size square(int side) { return {side, 2, ""}; }
inline Size cube(int side) { return {side, 3, ""}; }

struct Library {
  std::string name;     ///< Empty if no library does the job.
  std::string missing;  ///< Why it cannot run here, and what to do; empty if it can.
};

struct Benchmark {
  std::string job;  ///< Exercises with the same job and size are shown side by side.
  Library library;
  std::vector<Size> sizes;
  std::function<void(Trial&, const Size&)> describe;
};

/// Each bench.cu defines this.
Benchmark declare();

}  // namespace bench
