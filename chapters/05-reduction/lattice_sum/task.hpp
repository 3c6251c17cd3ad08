/// @file
/// Exercise lattice_sum: the exact total of a two-dimensional lattice.
#pragma once

/// Sets `*total` to the exact sum of all cells of a lattice.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param cells `rows` rows of `cols` ints, row-major; they must not change. A cell may hold any
///     `int`, so the sum of even two may not fit in one
/// @param total one `long long`; it holds garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own compute `*total`: the host does none of the adding. A large lattice is
/// spread over at least 256 threads, and no thread loads more than an eighth of it. There is
/// at most one global atomic for every 32 cells, measured on about a million cells. One atomic for
/// each warp meets this, even with a few spare warps at the edges.
void lattice_sum(const int* cells, long long* total, int rows, int cols);
