/// @file
/// Exercise matmul_tiled: load each tile once, and let the whole block use it.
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
/// The factors come from shared memory, with at least one load from it for every 100 multiply-adds.
/// At most 0.75 bytes are fetched from global memory for each multiply-add, counted in whole
/// sectors. Coalesced tiles of 16 or 32 meet this. It is measured with m = n = 256 and k = 64.
void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k);
