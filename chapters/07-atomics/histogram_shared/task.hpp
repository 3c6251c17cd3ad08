/// @file
/// Exercise histogram_shared: count the bytes of each value, with few global atomics.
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
/// That of `histogram_global`, and two more, measured on 2 million random bytes. There are at most
/// 0.33 global atomics for each byte, which allows about 2,500 blocks to add all their bins. The
/// counting is done in shared memory: at least 0.25 shared atomics or stores for each byte.
void histogram_shared(const unsigned char* bytes, unsigned* counts, int n);
