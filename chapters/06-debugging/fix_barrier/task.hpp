/// @file
/// Exercise fix_barrier: mend a program that adds up how far a trail climbs.
#pragma once

/// Sets `*ascent` to the sum of `heights[index] - heights[index - 1]` over all steps that go up.
///
/// The starter is complete, but has one mistake. Both pointers are device pointers. The function
/// may return before its kernels end.
///
/// @param heights `n` ints from 0 to 500; they must not change
/// @param ascent one int; it holds garbage on entry
/// @param n from 1 to 4,194,304
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// The program stays parallel: kernels of your own compute `*ascent`, a long trail is spread over
/// at least 256 threads, and no thread loads more than an eighth of it.
void fix_barrier(const int* heights, int* ascent, int n);
