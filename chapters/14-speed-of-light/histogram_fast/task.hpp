/// @file
/// Exercise histogram_fast: a histogram of bytes at the speed of memory.
#pragma once

/// Sets `counts[v]` to the number of bytes that equal `v`, for every `v` from 0 to 255.
///
/// Both pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// function may return before its kernels end.
///
/// @param bytes `n` bytes; they must not change. They may be spread evenly, or all be the same
/// @param counts 256 counters; they hold garbage on entry
/// @param n from 1 to `INT_MAX`, and not always a multiple of 16
///
/// @par Budget
/// Kernels of your own compute `counts`, and a long input is spread over at least 2,048 threads.
/// On average a warp moves at least 192 bytes with each load instruction, and at most 1.5 bytes for
/// each byte that is used. There is at most one global atomic for every four bytes, and a warp's
/// shared atomic takes at most 2.5 passes over the banks, on average. All this is measured on two
/// million evenly spread bytes.
void histogram_fast(const unsigned char* bytes, unsigned* counts, int n);
