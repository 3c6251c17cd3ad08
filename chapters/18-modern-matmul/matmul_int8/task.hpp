/// @file
/// Exercise matmul_int8: multiply matrices of bytes, each of whose rows has a scale.
#pragma once

#include <cstdint>

struct __half;

/// Sets the cell in row `row` and column `col` of `c` to `a_scales[row] * b_scales[col] * sum`,
/// where `sum` adds up `a[row][step] * b[col][step]` over every `step` below `k`.
///
/// The sum must be exact. It always fits an `int`, but not always a `float`. Apply the scales in
/// `float`, in any order, and round to the nearest half. A result may be off by one place in its
/// last bit, and always fits a half.
///
/// All pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernels end.
///
/// @param a `m` rows of `k` bytes from -128 to 127; they must not change
/// @param a_scales `m` floats; they must not change
/// @param b `n` rows of `k` bytes from -128 to 127; they must not change
/// @param b_scales `n` floats; they must not change
/// @param c `m` rows of `n` halves; it holds garbage on entry
/// @param m from 1 to 32,768, and not always a multiple of anything
/// @param n a multiple of 8, from 8 to 32,768
/// @param k a multiple of 16, from 16 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// It is measured with m = n = 256 and k = 1,024.
/// - Kernels of your own do the work, spread over at least 256 threads.
/// - Tensor cores do at least 0.9 of the m x n x k multiply-adds.
/// - Global stores move at most 1.5 bytes in sectors for each byte that is stored.
void matmul_int8(const std::int8_t* a, const float* a_scales, const std::int8_t* b,
                 const float* b_scales, __half* c, int m, int n, int k);
