/// @file
/// The steps of a matrix instruction that need the whole warp. Each stops the kernel unless all 32
/// lanes are at the same call.
#pragma once

#include "engine/grid.hpp"

namespace sim {

void gather_warp(Warp& warp, const Party& party);
/// Also checks a tile's address and stride, which are the first two sources. `offset` is to be
/// added to the address, and `access_bytes` is the length of a line of the tile.
void gather_warp_at_tile(Warp& warp, const Party& party);

/// These two carry out the `MatrixOperation` numbered `target`, whose `d` overlaps nothing else.
void move_fragment(Warp& warp, const Party& party);
void multiply_fragments(Warp& warp, const Party& party);
/// Marks the cells of `d` that an unset cell of the other fragments goes into.
void pass_on_unset_factors(Warp& warp, const Party& party);

}  // namespace sim
