/// @file
/// Small matrices that are spread over the registers of a warp, as tensor cores take them.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/lanes.hpp"
#include "ptx/types.hpp"

namespace sim {

/// Where one cell of a matrix is held.
struct CellPlace {
  std::uint32_t slot = 0;
  std::uint8_t lane = 0;
  std::uint8_t shift = 0;  ///< Of its lowest bit.
};

struct Fragment {
  ptx::Type type;  ///< Of a cell.
  unsigned rows = 0;
  unsigned cols = 0;
  std::vector<std::uint32_t> slots;
  std::vector<CellPlace> cells;  ///< Row after row.
};

/// `d = a b + c`, or for a mere move between lanes, `d = a`.
struct MatrixOperation {
  Fragment a;
  Fragment b;
  Fragment c;
  Fragment d;
};

}  // namespace sim
