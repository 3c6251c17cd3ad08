/// @file
/// Exercise compact: keep some of the values, without gaps and in their order.
#pragma once

/// Copies the values of `in` that are greater than zero to the front of `out`, in the order in
/// which they stand, and sets `*count` to their number.
///
/// All pointers are device pointers. The function may return before its kernels end. It frees what
/// it allocates, except for scratch memory that it keeps for its next call.
///
/// @param in `n` ints of any value; they must not change. All of them may be kept, or none
/// @param out room for `n` ints; they hold garbage on entry. Those from `out[*count]` on may hold
/// anything on return
/// @param count one int; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute the results. On a quarter of a million values, at least 2,048
/// threads share the work, kernels load at most 80 bytes from global memory for each value, and no
/// thread loads more than 2,048 words from it. The count must not go to the host and back: let a
/// kernel store it, or copy it within the device.
void compact(const int* in, int* out, int* count, int n);
