/// @file
/// Exercise reduce_fast: an exact sum at the speed of memory.
#pragma once

/// Sets `*total` to the exact sum of `n` ints.
///
/// Both pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// function may return before its kernels end.
///
/// @param values `n` ints; they must not change. Each may be any `int`, so the sum of even two may
///     not fit in one
/// @param total one `long long`; it holds garbage on entry
/// @param n from 1 to `INT_MAX`, and not always a multiple of 4
///
/// @par Budget
/// Kernels of your own compute `*total`, and a long vector is spread over at least 2,048 threads.
/// On average a warp moves at least 192 bytes with each load instruction, and at most 1.5 bytes for
/// each byte that is used. Kernels load at most 5 bytes for each value, and there is at most one
/// global atomic for every 200 values. All this is measured on two million values.
void reduce_fast(const int* values, long long* total, int n);
