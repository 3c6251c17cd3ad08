/// @file
/// Exercise lattice_copy: visit every cell of a lattice once.
#pragma once

/// Copies every cell of a lattice to the same row and column of another.
///
/// Both pointers are device pointers to row-major lattices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param cells `rows` rows of `cols` ints; they must not change
/// @param copy `rows` rows of `cols` ints; it holds garbage on entry
/// @param rows from 1 to 32,768: sometimes 256, and often no multiple of a block's side
/// @param cols likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own writes `copy`, so `cudaMemcpy` does not count, and a large lattice is
/// spread over at least 256 threads. Loads and stores are coalesced: each moves at most 1.5 bytes
/// for each byte that is used, measured on lattices of whole blocks.
void lattice_copy(const int* cells, int* copy, int rows, int cols);
