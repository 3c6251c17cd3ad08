/// @file
/// Exercise matmul_hopper: keep the tensor cores busy, with one warp that only loads.
#pragma once

struct __half;

/// Multiplies `a` by the transpose of `b`: `c[row][col]` is the sum, over every `step` below `k`,
/// of `a[row][step] * b[col][step]`.
///
/// Sum in `float`, in any order, and round each sum once to the nearest `half`. The inputs have so
/// few bits that no sum is rounded before that, so the result must be exact.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends.
///
/// @param a `m` rows of `k` halves from -1 to 1; they must not change
/// @param b `n` rows of `k` halves from -1 to 1; they must not change
/// @param c `m` rows of `n` halves; it holds garbage on entry
/// @param m from 1 to 32,768, and not always a multiple of anything
/// @param n a multiple of 8, from 8 to 32,768
/// @param k likewise
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, so every row starts at a multiple of 16.
///
/// @par Budget
/// A kernel of your own writes `c`. All of these are measured with m = n = 256 and k = 512:
/// - wgmma does at least 0.9 of the m x n x k multiply-adds, and at least 0.4 of its work starts
///   while a later tile is on its way.
/// - TMA brings at least 0.9 of the bytes that are loaded, and warps that never multiply ask for at
///   least 0.9 of those.
/// - At most 0.027 bytes are loaded for each multiply-add, which a tile of 128 x 256 meets.
/// - Stores to `c` move at most 1.5 bytes for each that is used, and the threads' own accesses to
///   shared memory take at most 1.5 passes over the banks for each that is needed.
void matmul_hopper(const __half* a, const __half* b, __half* c, int m, int n, int k);
