/// @file
/// Exercise add_fast: vector addition at the speed of memory.
#pragma once

/// Sets `c[i] = a[i] + b[i]` for every `i` below `n`.
///
/// All pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// function may return before its kernel ends.
///
/// @param a `n` floats; they must not change
/// @param b likewise
/// @param c `n` floats; they hold garbage on entry
/// @param n from 1 to `INT_MAX`, and not always a multiple of 4
///
/// @par Budget
/// A kernel of your own writes `c`, and a long vector is spread over at least 2,048 threads. On
/// average a warp moves at least 192 bytes with each load instruction, and with each store. Both
/// are coalesced: they move at most 1.5 bytes for each byte that is used.
void add_fast(const float* a, const float* b, float* c, int n);
