/// @file
/// Exercise hash_chains: give the lanes of a warp work of the same length.
#pragma once

/// Follows `n` chains of hashes. Chain `i` starts with `link = seeds[i]`, takes `lengths[i]` steps
/// of `link = (link ^ (link >> 16)) * 0x45d9f3b + 1`, and stores its last link in `ends[i]`. The
/// arithmetic is unsigned, and wraps round.
///
/// All pointers are device pointers, and are aligned to 256 bytes. The function may return before
/// its kernels end.
///
/// @param seeds `n` words; they must not change
/// @param lengths `n` ints from 0 to 4,000, in no order and often equal; they must not change
/// @param ends `n` words; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Budget
/// Kernels of your own do all the work, and many chains are spread over at least 256 threads. On
/// average over all instructions, at least 18 of a warp's 32 lanes are active. That is measured on
/// 2,048 chains, most of them short. Taken in their own order, they keep about 9 lanes active.
/// Sorting them by length in groups of 128 or more meets the budget.
void hash_chains(const unsigned* seeds, const int* lengths, unsigned* ends, int n);
