/// @file
/// Exercise transpose_naive: turn rows into columns.
#pragma once

/// Transposes a matrix: the element in row `r` and column `c` of `in` goes to row `c` and column
/// `r` of `out`.
///
/// Both pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param in `rows` rows of `cols` floats; they must not change
/// @param out `cols` rows of `rows` floats; it holds garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own writes `out`, and a large matrix is spread over at least 256 threads.
/// Accesses need not be coalesced.
void transpose_naive(const float* in, float* out, int rows, int cols);
