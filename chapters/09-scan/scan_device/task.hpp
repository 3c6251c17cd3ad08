/// @file
/// Exercise scan_device: running sums of a vector that needs many blocks.
#pragma once

/// An inclusive scan: sets `out[i]` to the sum of `in[0]` to `in[i]`.
///
/// Both pointers are device pointers. The function may return before its kernels end. It frees what
/// it allocates, except for scratch memory that it keeps for its next call.
///
/// @param in `n` ints of either sign; they must not change. No sum of any of them overflows
/// @param out `n` ints; they hold garbage on entry
/// @param n from 1 to 2^30, so the blocks' totals may themselves need many blocks
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `out`. On a million values, at least 8,192 threads share the work,
/// and kernels load at most 64 bytes from global memory for each value. No thread loads more than
/// 768 words from global memory, nor more words from shared memory than half of its block's values
/// (64 are always allowed). There are at most 0.6 barriers and 4 atomics for each value. Any number
/// of launches will do, from one upwards, but the totals must not go to the host and back.
void scan_device(const int* in, int* out, int n);
