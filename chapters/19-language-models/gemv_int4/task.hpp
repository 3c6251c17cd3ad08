/// @file
/// Exercise gemv_int4: a matrix of 4-bit weights times a vector, at the speed of memory.
#pragma once

struct __half;

/// Sets `y[row]` to the sum over all columns of `weight * x[col]`. A weight is
/// `(code - 8) * scales[row][col / 128]`, and its code is a number of four bits, from 0 to 15.
///
/// The word `codes[row][col / 8]` holds the codes of eight columns. From its lowest four bits to
/// its highest, they are those of the columns 0, 2, 4, 6, 1, 3, 5 and 7 of the eight.
///
/// All pointers are device pointers, and the matrices are row-major. The function may return before
/// its kernels end. The tolerance allows for weights that are rounded to halves, and for sums of up
/// to 16 products in halves. Longer sums must be floats, and may have any order.
///
/// @param codes `rows` x `cols / 8` words; they must not change
/// @param scales `rows` x `cols / 128` halves from -1 to 1; they must not change
/// @param x `cols` halves from -100 to 100; they must not change
/// @param y `rows` halves, which are enough for the results; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols a multiple of 128, from 128 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row of `codes` at a multiple of 64.
///
/// @par Budget
/// Kernels of your own compute `y`. On 128 rows of 4,096 weights, at least 256 threads share the
/// work. Rows share their loads of `x`: kernels load at most 1.75 bytes for each weight, where a
/// row that loads `x` for itself takes 2.5. Loads are coalesced: they move at most 4 bytes for each
/// byte that is used.
void gemv_int4(const unsigned* codes, const __half* scales, const __half* x, __half* y, int rows,
               int cols);
