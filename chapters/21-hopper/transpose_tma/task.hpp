/// @file
/// Exercise transpose_tma: let the copy engine move the tiles of a transpose.
#pragma once

/// Transposes a matrix: `out[col][row]` is `in[row][col]`.
///
/// Both pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param in `rows` rows of `cols` floats; they must not change
/// @param out `cols` rows of `rows` floats; they hold garbage on entry
/// @param rows a multiple of 4, from 4 to 32,768, and not always a multiple of a tile
/// @param cols likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, so every row starts at a multiple of 16.
///
/// @par Budget
/// A kernel of your own writes `out`. On 128 x 256, TMA moves at least 0.9 of the bytes that are
/// loaded, and 0.9 of those that are stored. The threads' own accesses to shared memory take at
/// most 1.5 passes over the banks for each that is needed.
void transpose_tma(const float* in, float* out, int rows, int cols);
