/// @file
/// Exercise row_pointers_add: matrices that are tables of rows.
#pragma once

/// Sets `c[row][col] = a[row][col] + b[row][col]` for every row and column.
///
/// Each matrix is a table of `rows` pointers, and each of those leads to `cols` ints. The tables
/// and the rows are all in device memory. The rows are separate allocations, in no particular
/// order. The tables must not change. The function may return before its kernel ends.
///
/// @param a,b the terms; they must not change, and no sum overflows an `int`
/// @param c the table for the sums; its rows exist, and hold garbage on entry
/// @param rows,cols each from 1 to 32,768, and often far from equal
///
/// @par Alignment
/// Every table and every row starts at a multiple of 256 bytes, as if from `cudaMalloc`.
///
/// @par Budget
/// A kernel of your own computes `c`, and a large matrix is spread over at least 256 threads.
void row_pointers_add(const int* const* a, const int* const* b, int* const* c, int rows, int cols);
