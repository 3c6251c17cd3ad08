/// @file
/// Exercise transpose_padded: a tile without bank conflicts.
#pragma once

/// Transposes a matrix: the element in row `r` and column `c` of `in` goes to row `c` and column
/// `r` of `out`.
///
/// Both pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param in `rows` rows of `cols` floats; they must not change
/// @param out `cols` rows of `rows` floats; it holds garbage on entry
/// @param rows from 1 to 32,768, and not always a multiple of the tile's side
/// @param cols likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own writes `out`, and a large matrix is spread over at least 256 threads.
/// Loads and stores are both coalesced: each moves at most 1.5 bytes for each byte that is used,
/// measured on matrices whose sides are multiples of 8. Shared memory has no bank conflicts: at
/// most 1.25 passes over the banks for each that is needed. Use a tile of 32 or 64. In a tile of
/// 16 a warp spans two rows, and padding leaves two-way conflicts.
void transpose_padded(const float* in, float* out, int rows, int cols);
