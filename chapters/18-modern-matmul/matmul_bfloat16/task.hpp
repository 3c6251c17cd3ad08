/// @file
/// Exercise matmul_bfloat16: add a product to a matrix, in the format that networks train in.
#pragma once

struct __nv_bfloat16;

/// Adds `a` times the transpose of `b` to `c`: the cell in row `row` and column `col` grows by the
/// sum, over every `step` below `k`, of `a[row][step] * b[col][step]`. Add the products and the old
/// cell in `float`, and round once to the nearest bfloat16. In the cases a `float` holds every
/// partial sum exactly, so any order of adding gives the same result, and it is compared exactly.
///
/// Cells may be far too large or too small for a half. Every sum fits a `float`.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernels end.
///
/// @param a `m` rows of `k` cells; they must not change
/// @param b `n` rows of `k` cells; they must not change
/// @param c `m` rows of `n` cells, which are read and replaced
/// @param m from 1 to 32,768, and not always a multiple of anything
/// @param n a multiple of 8, from 8 to 32,768
/// @param k likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// It is measured with m = n = 256 and k = 512.
/// - Kernels of your own do the work, spread over at least 256 threads.
/// - Tensor cores do at least 0.9 of the m x n x k multiply-adds.
/// - Global stores move at most 1.5 bytes in sectors for each byte that is stored.
void matmul_bfloat16(const __nv_bfloat16* a, const __nv_bfloat16* b, __nv_bfloat16* c, int m, int n,
                     int k);
