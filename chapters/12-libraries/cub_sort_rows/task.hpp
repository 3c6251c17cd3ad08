/// @file
/// Exercise cub_sort_rows: build a kernel of your own from CUB's block primitives.
#pragma once

/// Sets each row of `out` to the values of the same row of `in`, in ascending order.
///
/// Both pointers are device pointers to row-major matrices. The function may return before its
/// kernels end.
///
/// @param in `rows` x `cols` ints of any value, which may repeat; they must not change
/// @param out `rows` x `cols` ints; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 1,024
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own computes `out`, so a device-wide sort does not pass. On 16 rows of 1,000,
/// at least 256 threads share the work, and a row is sorted within its block: kernels load at most
/// 12 bytes from global memory for each value, and make at most 600 shared loads and stores. Global
/// loads and stores are coalesced, moving at most 1.6 bytes for each that they use. The budget sees
/// traffic and not source text, so it cannot tell CUB's sort from a good one of your own.
void cub_sort_rows(const int* in, int* out, int rows, int cols);
