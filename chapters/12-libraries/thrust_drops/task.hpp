/// @file
/// Exercise thrust_drops: solve a problem with Thrust's algorithms, and no kernel of your own.
#pragma once

/// Sets `drops[i]` to how far `prices[i]` lies below the highest of `prices[0]` to `prices[i]`.
/// A price that sets a new record has a drop of 0.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param prices `n` ints from -10^9 to 10^9; they must not change
/// @param drops `n` ints; they hold garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// The library's kernels compute `drops`: you launch none of your own, though the library may call
/// your functors. On 100,000 prices, at least 256 threads share the work, and kernels load at most
/// 64 bytes for each price. The budget sees where a kernel was defined, and not which algorithm you
/// called, so CUB's device-wide algorithms, on which Thrust is built, pass too.
void thrust_drops(const int* prices, int* drops, int n);
