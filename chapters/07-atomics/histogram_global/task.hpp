/// @file
/// Exercise histogram_global: count the bytes of each value.
#pragma once

/// Sets `counts[value]` to the number of bytes that equal `value`, for each value from 0 to 255.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param bytes `n` bytes of any value; they must not change
/// @param counts 256 counters; they hold garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `counts`. A long input is spread over at least 256 threads, and no
/// thread loads more than an eighth of it. Kernels load at most 32 bytes for each byte of the
/// input, which rules out a pass over it for each bin. A warp's load counts as at least 32 bytes.
void histogram_global(const unsigned char* bytes, unsigned* counts, int n);
