/// @file
/// Exercise top_k: find the largest values of a vector, without sorting the rest.
#pragma once

/// Sets `indices` to the places of the `k` largest values, the largest first. Among equal values,
/// the lower index counts as the larger, both for who gets in and for the order.
///
/// Both pointers are device pointers. The host may read counts between launches. The function may
/// return before its kernels end. It frees what it allocates, except for scratch memory that it
/// keeps for its next call.
///
/// @param values `n` floats; they must not change. They may be infinite, and none is NaN. As in any
/// comparison of floats, -0 equals 0
/// @param indices `k` ints; they hold garbage on entry
/// @param n from 1 to 2^30
/// @param k from 1 to 256, and at most `n`
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `indices`. On 70,001 random values with `k` = 200, at least 2,048
/// threads share the work, and none loads more than 4,096 words from global memory in one launch.
/// For each value, kernels load at most 96 bytes from there, and use at most 0.75 global atomics.
void top_k(const float* values, int* indices, int n, int k);
