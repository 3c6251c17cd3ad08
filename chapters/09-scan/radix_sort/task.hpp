/// @file
/// Exercise radix_sort: a stable sort that compares no two keys.
#pragma once

/// Copies the keys of `in` to `out`, in ascending order of their lowest `bits` bits. Keys that
/// agree in those bits keep the order that they had. With `bits` = 32 this is a plain sort.
///
/// Both pointers are device pointers. The function may return before its kernels end. It frees what
/// it allocates, except for scratch memory that it keeps for its next call.
///
/// @param in `n` keys of any value; they must not change. Their higher bits move with them
/// @param out `n` keys; they hold garbage on entry
/// @param n from 1 to 2^30
/// @param bits from 1 to 32, odd or even
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `out`. On 70,000 keys and 5 bits, at least 2,048 threads share the
/// work, kernels load at most 80 bytes from global memory for each key and bit, and no thread loads
/// more than 2,048 words from it. A pass may take one bit or several.
void radix_sort(const unsigned* in, unsigned* out, int n, int bits);
