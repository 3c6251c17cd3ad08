/// @file
/// Exercise groups_rebase: reduce a vector and use the result, in a single launch.
#pragma once

/// Sets `*lowest` to the least of `in[0]` to `in[n - 1]`, and each `out[i]` to `in[i] - *lowest`.
///
/// All pointers are device pointers. The function may return before its kernels end.
///
/// @param in `n` ints from -10^9 to 10^9; they must not change
/// @param out `n` ints; they hold garbage on entry
/// @param lowest one int; it holds garbage on entry
/// @param n from 1 to 2^30, which is far more than the threads that can run at once
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// One launch of a kernel of your own both finds the least value and subtracts it. A launch that
/// only sets a few words does not count. On 700,000 values, at least 4,096 threads share the work,
/// and for each value kernels load at most 16 bytes and make at most 1/24 of a global atomic. The
/// budget counts launches and traffic, so it cannot tell cooperative groups from shuffles and a
/// grid barrier of your own.
void groups_rebase(const int* in, int* out, int* lowest, int n);
