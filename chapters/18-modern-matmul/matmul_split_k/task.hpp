/// @file
/// Exercise matmul_split_k: keep a whole card busy with a product that has few tiles.
#pragma once

struct __half;

/// Multiplies `a` by the transpose of `b`: the cell in row `row` and column `col` of `c` is the
/// sum, over every `step` below `k`, of `a[row][step] * b[col][step]`. Sum in `float`. In the cases
/// a `float` holds every partial sum exactly, so any order of adding gives the same result, and it
/// is compared exactly.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernels end.
///
/// @param a `m` rows of `k` halves; they must not change
/// @param b `n` rows of `k` halves; they must not change
/// @param c `m` rows of `n` floats; it holds garbage on entry
/// @param m from 1 to 4,096, and not always a multiple of anything
/// @param n a multiple of 8, from 8 to 4,096
/// @param k a multiple of 8, from 8 to 65,536
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// It is measured with m = n = 32 and k = 4,096, on a card with 40 multiprocessors.
/// - Kernels of your own do the work, spread over at least 256 threads.
/// - Tensor cores do at least 0.9 of the m x n x k multiply-adds.
/// - A launch that uses them has at least 12 blocks, so parts of up to 256 halves along k pass.
/// - Kernels load at most 8 times the bytes that `a` and `b` hold.
void matmul_split_k(const __half* a, const __half* b, float* c, int m, int n, int k);
