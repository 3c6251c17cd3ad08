/// @file
/// Exercise smooth_rows: choose the size of shared memory at the launch.
#pragma once

/// Smooths each row of a matrix `rounds` times. A round gives every cell the value
/// `(left + 2 * cell + right) / 4`, in `int` arithmetic, from the values of the round before. At a
/// row's ends, the cell itself takes the place of its missing neighbour.
///
/// Both pointers are device pointers to row-major matrices, which do not overlap and are aligned to
/// 256 bytes. The function may return before its kernel ends.
///
/// @param in `rows` rows of `cols` ints from 0 to 2^28; they must not change
/// @param out as many; it holds garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 8,000
/// @param rounds from 0 to 1,000
///
/// @par Budget
/// A kernel of your own writes `out`, and a large matrix is spread over at least 256 threads. These
/// are measured with 6 rounds, on rows of 300 and of 7,000:
/// - A row stays on the chip between rounds: at most 8 bytes are loaded from global memory for each
///   cell.
/// - A block takes only what its row needs: at most 12 bytes of shared memory for each column.
void smooth_rows(const int* in, int* out, int rows, int cols, int rounds);
