/// @file
/// Exercise matrix_add_pairs: two elements for each thread.
#pragma once

/// Sets `c = a + b`, as matrix_add() does, with half as many threads: each adds two elements.
///
/// You choose which two; they need not be adjacent. All three pointers are device pointers. The
/// matrices are row-major, with no gap between rows. The function may return before its kernel
/// ends.
///
/// @param a,b `rows` x `cols` floats each; they must not change
/// @param c room for `rows` x `cols` floats; it holds garbage on entry
/// @param rows,cols each from 1 to 32,768; either or both may be odd
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own computes `c`. On a large matrix, of even or odd width, the threads that
/// write anything write about two elements each: 1.5 to 2.5 on average, and none more than 3.
void matrix_add_pairs(const float* a, const float* b, float* c, int rows, int cols);
