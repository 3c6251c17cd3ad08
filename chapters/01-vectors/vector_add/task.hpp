/// @file
/// Exercise vector_add: add two vectors.
#pragma once

/// Sets `c[i] = a[i] + b[i]` for every `i` from 0 to `n - 1`.
///
/// All three pointers are device pointers. The function may return before its kernel ends.
///
/// @param a,b `n` floats each; they must not change
/// @param c room for `n` floats; it holds garbage on entry
/// @param n from 1 to 2^30, and seldom a multiple of the block size
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// A kernel of your own computes `c`, and a long vector is spread over at least 256 threads.
void vector_add(const float* a, const float* b, float* c, int n);
