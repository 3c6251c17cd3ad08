/// @file
/// Exercise matmul_naive: a dot product for each thread.
#pragma once

/// Multiplies two matrices: the cell in row `row` and column `col` of `c` is the sum, over every
/// `step` below `k`, of `a[row][step] * b[step][col]`. Any order of adding in `float` is accepted.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param a `m` rows of `k` floats; they must not change
/// @param b `k` rows of `n` floats; they must not change
/// @param c `m` rows of `n` floats; it holds garbage on entry
/// @param m from 1 to 32,768, and not always a multiple of anything
/// @param n likewise
/// @param k likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own writes `c`, and a large product is spread over at least 256 threads.
/// Loads fetch at most 4.5 bytes for each byte that is used. A warp that runs along a row of `c`
/// meets this, and one that runs down a column does not.
void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k);
