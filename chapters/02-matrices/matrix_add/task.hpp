/// @file
/// Exercise matrix_add: cover a matrix with a two-dimensional grid.
#pragma once

/// Sets every element of the matrix `c` to the sum of the same elements of `a` and `b`.
///
/// All three pointers are device pointers. The matrices are row-major, with no gap between rows.
/// The function may return before its kernel ends.
///
/// @param a,b `rows` x `cols` floats each; they must not change
/// @param c room for `rows` x `cols` floats; it holds garbage on entry
/// @param rows,cols each from 1 to 32,768, and often not a multiple of the block's side
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own computes `c`, and a large matrix is spread over at least 256 threads.
/// Neighbouring threads take neighbouring elements of a row: loads and stores each move at most
/// 3 bytes for each byte that is used.
void matrix_add(const float* a, const float* b, float* c, int rows, int cols);
