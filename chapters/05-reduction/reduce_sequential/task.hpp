/// @file
/// Exercise reduce_sequential: a tree without divergence or bank conflicts.
#pragma once

/// Sets `*sum` to the sum of `values[0]` to `values[n - 1]`.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param values `n` ints of either sign; they must not change. No sum of any of them overflows
/// @param sum one int; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `*sum`, a long vector is spread over at least 256 threads, and there
/// is at most one global atomic for every 32 values. Each block adds as a tree in shared memory:
/// - For each thread that loads values, there are at least 0.9 shared loads and stores, and at most
///   0.25 shared atomics.
/// - No thread loads more than 4 words of shared memory for each level of a tree, which makes 36 in
///   a block of 256.
/// - Warps hardly diverge: on average, at least 10 of 32 lanes take part in a shared access. That
///   takes blocks of 64 threads or more.
/// - There are no bank conflicts: at most 1.25 passes over the banks for each that is needed.
void reduce_sequential(const int* values, int* sum, int n);
