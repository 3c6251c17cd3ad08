/// @file
/// Exercise matmul_swizzled: lay slices out so that neither copies nor loads meet a bank conflict.
#pragma once

struct __half;

/// Multiplies `a` by the transpose of `b`: the cell in row `row` and column `col` of `c` is the
/// sum, over every `step` below `k`, of `a[row][step] * b[col][step]`. Sum in `float`, and round
/// once to the nearest half. In the cases a `float` holds every partial sum exactly, so any order
/// of adding gives the same result, and it is compared exactly.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernels end.
///
/// @param a `m` rows of `k` halves; they must not change
/// @param b `n` rows of `k` halves; they must not change
/// @param c `m` rows of `n` halves; it holds garbage on entry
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
/// - At least 0.7 of the bytes that are loaded from global memory come by `cp.async`, and are in
///   flight while the warp that started them uses the tensor cores.
/// - Shared loads take at most 1.25 wavefronts, or passes over the banks, for each that they need.
///   So do shared stores, which include the copies.
/// - At most 0.027 bytes are loaded for each multiply-add, which takes a tile of 128 x 256.
/// - A block has at most 99 KB of shared memory.
/// - Global stores move at most 1.5 bytes in sectors for each byte that is stored.
void matmul_swizzled(const __half* a, const __half* b, __half* c, int m, int n, int k);
