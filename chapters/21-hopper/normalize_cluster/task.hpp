/// @file
/// Exercise normalize_cluster: let a cluster of blocks hold a row that is too long for one.
#pragma once

/// Scales each row to length 1: `out[row][col]` is `in[row][col]` over the square root of the sum
/// of the squares of its row. A row of zeros stays a row of zeros.
///
/// Both pointers are device pointers to row-major matrices, which do not overlap. The function may
/// return before its kernel ends. The tolerance allows for `rsqrtf`, and for adding floats in any
/// order.
///
/// @param in `rows` x `cols` floats from -1,000 to 1,000; they must not change. A row that is not
/// all zeros has a cell whose size is at least 0.001
/// @param out `rows` x `cols` floats; they hold garbage on entry
/// @param rows from 1 to 16,384
/// @param cols a multiple of 4, from 4 to 65,536
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, so every row starts at a multiple of 16.
///
/// @par Budget
/// A kernel of your own writes `out`, on at least 256 threads. It reads each cell once: on 2 rows
/// of 65,536, it loads at most 5 bytes for each cell, and no thread has more than 64 bytes of local
/// memory. Loads and stores move at most 1.5 bytes for each that is used. For each row, some block
/// reads or writes the shared memory of another.
void normalize_cluster(const float* in, float* out, int rows, int cols);
