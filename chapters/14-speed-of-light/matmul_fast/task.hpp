/// @file
/// Exercise matmul_fast: a matrix product at the speed of the arithmetic units.
#pragma once

/// Sets `c` to the matrix product of `a` and `b`, in `float` arithmetic. The products may be added
/// in any order, with or without fused multiply-adds.
///
/// All pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// matrices are row-major. The function may return before its kernels end.
///
/// @param a `m` rows of `k` floats; they must not change
/// @param b `k` rows of `n` floats; they must not change
/// @param c `m` rows of `n` floats; it holds garbage on entry
/// @param m from 1 to 32,768
/// @param n likewise, and not always a multiple of 4
/// @param k likewise
///
/// @par Budget
/// Kernels of your own compute `c`, on at least 256 threads and without tensor cores. For each
/// multiply-add they load at most 0.11 bytes from global memory, which takes tiles of 128 x 64 or
/// more, and at most 1.25 bytes from shared memory, which takes 8 x 8 cells for each thread. On
/// average a warp moves at least 160 bytes with each global load instruction. Shared memory has no
/// bank conflicts: at most 1.25 passes over the banks for each that is needed. All this is measured
/// with `m` and `n` of 256, and `k` of 64.
void matmul_fast(const float* a, const float* b, float* c, int m, int n, int k);
