/// @file
/// Exercise transpose_fast: a transpose that stores whole sectors at every size.
#pragma once

/// Transposes a matrix: the element in row `r` and column `c` of `in` goes to row `c` and column
/// `r` of `out`.
///
/// Both pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// matrices are row-major, and do not overlap. The function may return before its kernel ends.
///
/// @param in `rows` rows of `cols` floats; they must not change
/// @param out `cols` rows of `rows` floats; it holds garbage on entry
/// @param rows from 1 to 32,768; if it is no multiple of 8, most rows of `out` start inside a
///     sector
/// @param cols likewise
///
/// @par Budget
/// A kernel of your own writes `out`, and a large matrix is spread over at least 256 threads.
/// Stores move at most 1.1 bytes for each byte that is stored, on 515 x 389 as well as on
/// 512 x 384. Loads move at most 1.5 for each that is used. Shared memory has no bank conflicts: at
/// most 1.25 passes over the banks for each that is needed.
void transpose_fast(const float* in, float* out, int rows, int cols);
