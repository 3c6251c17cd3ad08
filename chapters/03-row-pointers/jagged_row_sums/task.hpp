/// @file
/// Exercise jagged_row_sums: rows of different lengths.
#pragma once

/// Sets `sums[row]` to the sum of the `lengths[row]` ints that `table[row]` points to.
///
/// A row may be empty. Its pointer is then null, and its sum is 0. Cells take any `int` value, so a
/// sum may need more than 32 bits.
///
/// The three arrays and the rows are all in device memory. The rows are separate allocations, in no
/// particular order. The function may return before its kernel ends.
///
/// @param table `rows` pointers to rows; neither they nor the rows may change
/// @param lengths `rows` lengths, each from 0 to 32,768; they must not change
/// @param sums room for `rows` sums; it holds garbage on entry
/// @param rows from 1 to 32,768
///
/// @par Alignment
/// Every buffer and every row starts at a multiple of 256 bytes, as if from `cudaMalloc`.
///
/// @par Budget
/// A kernel of your own computes the sums, and a table of many rows is spread over at least 256
/// threads. One thread for each row is enough.
void jagged_row_sums(const int* const* table, const int* lengths, long long* sums, int rows);
