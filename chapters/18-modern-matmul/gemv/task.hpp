/// @file
/// Exercise gemv: multiply a matrix by a vector as fast as memory delivers the matrix.
#pragma once

struct __half;

/// Sets `y[row]` to the sum, over every `col` below `k`, of `a[row][col] * x[col]`. Multiply and
/// add in `float`. In the cases a `float` holds every partial sum exactly, so any order of adding
/// gives the same result, and it is compared exactly.
///
/// All pointers are device pointers, and the buffers do not overlap. The function may return before
/// its kernels end.
///
/// @param a `m` rows of `k` halves, row-major; they must not change
/// @param x `k` halves; they must not change
/// @param y `m` floats; it holds garbage on entry
/// @param m from 1 to 32,768, and not always a multiple of anything
/// @param k a multiple of 8, from 8 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// It is measured with m = 256 and k = 1,024.
/// - Kernels of your own do the work, spread over at least 256 threads.
/// - Loads fetch at most 1.25 bytes in sectors for each byte that is used.
/// - On average, a warp's load instruction moves at least 192 bytes.
void gemv(const __half* a, const __half* x, float* y, int m, int k);
