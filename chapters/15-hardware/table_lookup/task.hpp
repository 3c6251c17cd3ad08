/// @file
/// Exercise table_lookup: keep a multiprocessor full, although each block needs much of it.
#pragma once

/// Turns a sensor's readings into values, by way of a table. A reading with the whole part `e` and
/// the fraction `f` gives `table[e] + f * (table[e + 1] - table[e])`. It may be off by 1e-6.
///
/// All pointers are device pointers, and are aligned to 256 bytes. The function may return before
/// its kernel ends.
///
/// @param table always 12,000 floats from -1 to 1; they must not change
/// @param readings `n` floats from 0 to just under 11,999, in no order; they must not change
/// @param out `n` floats; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Budget
/// A kernel of your own writes `out`. These are measured with 1,000,000 readings, on a card that
/// has 40 multiprocessors. Each has room for 64 warps, 65,536 registers and 164 KB of shared
/// memory.
/// - Global loads move at most 20 bytes in sectors for each reading. So the table must be in shared
///   memory, and no more than about 300 blocks may copy it.
/// - The occupancy is at least 75%: 48 warps of the kernel fit on a multiprocessor, and the grid
///   has that many warps with readings of their own for each multiprocessor.
void table_lookup(const float* table, const float* readings, float* out, int n);
