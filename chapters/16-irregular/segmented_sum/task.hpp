/// @file
/// Exercise segmented_sum: sum many segments of a vector, however uneven their lengths.
#pragma once

/// Sets `sums[segment]` to the sum of the values from `starts[segment]` up to, but not including,
/// `starts[segment + 1]`. An empty segment gives 0.
///
/// One segment may hold all the values, and any number in a row may be empty.
///
/// All pointers are device pointers. The function may return before its kernels end. It frees what
/// it allocates, except for scratch memory that it keeps for its next call.
///
/// @param values `n` ints; they must not change. The sum of any of them fits in an int
/// @param starts `segments + 1` ints that never fall, from 0 to `n`; they must not change
/// @param sums `segments` ints; they hold garbage on entry
/// @param n from 0 to 2^30. If it is 0, `values` is null
/// @param segments from 1 to 2^21
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do. A segment does
/// not.
///
/// @par Budget
/// Kernels of your own compute `sums`. The budget is judged on 131,101 values in 12,000 segments.
/// One of these holds three quarters of the values, and 4,000 in a row are empty. No thread loads
/// more than 1,024 words from global memory. For each value, all launches together start at most 8
/// threads, and use at most 0.5 global atomics.
void segmented_sum(const int* values, const int* starts, int* sums, int n, int segments);
