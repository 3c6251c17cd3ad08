/// @file
/// Exercise argmax: the index of the largest value.
#pragma once

/// Sets `*position` to the index of the largest value. If several are equally large, it is the
/// lowest of their indices.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param values `n` finite floats of either sign, none of them `-0.0f`; they must not change
/// @param position one int; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `*position`: the host compares nothing. A long input is spread over
/// at least 256 threads, and no thread loads more than an eighth of it. There are at most 0.25
/// global atomics for each value, failed `atomicCAS` calls included. That is measured on about a
/// quarter of a million values, in orders that make many of them the best so far. One candidate
/// from each warp or block meets it. The lesson uses `atomicCAS`, but any technique within this
/// budget passes.
void argmax(const float* values, int* position, int n);
