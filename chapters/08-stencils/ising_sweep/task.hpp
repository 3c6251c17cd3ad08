/// @file
/// Exercise ising_sweep: one Metropolis sweep of a two-dimensional Ising model.
#pragma once

/// Updates every cell whose `row + col` is even, and then, from the result, every other cell.
///
/// A cell's neighbours are the four cells above, below, left and right of it. The lattice wraps
/// round in both directions, so on a side of 2 one cell counts twice. The cost of a flip is
/// `2 * spin * (the sum of the neighbours)`, and the spin changes its sign if
///
/// - the cost is 0 or less, or
/// - the cost is 4 and `random_bits(seed, sweep, row * cols + col) < chance_4`, or
/// - the cost is 8 and `random_bits(seed, sweep, row * cols + col) < chance_8`.
///
/// `random_bits` is in `chapters/08-stencils/random_bits.hpp`, which the starter includes. The
/// result must be exact. The function may return before its kernels end.
///
/// @param spins a device pointer to `rows` rows of `cols` ints, row-major, each 1 or -1
/// @param rows an even number from 2 to 32,768
/// @param cols an even number from 2 to 32,768
/// @param seed,sweep any values; they only select the random numbers
/// @param chance_4,chance_8 probabilities, as a share of 2^32
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own update `spins`. A large lattice is spread over at least 2,048 threads, which
/// is more than one block can hold.
void ising_sweep(int* spins, int rows, int cols, unsigned seed, unsigned sweep, unsigned chance_4,
                 unsigned chance_8);
