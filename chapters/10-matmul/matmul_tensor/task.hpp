/// @file
/// Exercise matmul_tensor: let each warp multiply whole tiles on a tensor core.
#pragma once

/// Multiplies two matrices: the cell in row `row` and column `col` of `c` is the sum, over every
/// `step` below `k`, of `a[row][step] * b[step][col]`. Any order of adding in `float` is accepted.
///
/// Every input is a multiple of 1/256 from -1 to 1, so converting it to `half` loses nothing. The
/// sums do not fit a `half`.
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
/// Tensor cores do at least 0.9 of the m x n x k multiply-adds. It is measured with
/// m = n = 256 and k = 64.
void matmul_tensor(const float* a, const float* b, float* c, int m, int n, int k);
