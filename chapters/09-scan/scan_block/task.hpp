/// @file
/// Exercise scan_block: running sums of rows that each fit in a block.
#pragma once

/// Scans each row on its own: sets `out[row][col]` to the sum of `in[row][0]` to `in[row][col]`.
///
/// Both pointers are device pointers to row-major matrices. The function may return before its
/// kernels end.
///
/// @param in `rows` x `cols` ints of either sign; they must not change. No sum of values from one
/// row overflows
/// @param out `rows` x `cols` ints; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 1,024, and not always a power of two
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own compute `out`, and the threads of a block add at the same time. On 32 rows
/// of 1,000, at least 256 threads share the work. No thread loads more than 500 words from global
/// memory, nor more words from shared memory than half of its block's values (64 are always
/// allowed). There are at most 0.6 barriers and 4 atomics for each value. Doubling, a tree and
/// shuffles all meet this.
void scan_block(const int* in, int* out, int rows, int cols);
