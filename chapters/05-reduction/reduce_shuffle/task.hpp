/// @file
/// Exercise reduce_shuffle: add within a warp, from register to register.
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
/// is at most one global atomic for every 32 values. Shuffles take the place of the tree in shared
/// memory. For the threads that load values, there is at least one shuffle per warp, and there are
/// at most 1.5 shared loads and stores per thread. A whole tree takes about 4.
void reduce_shuffle(const int* values, int* sum, int n);
