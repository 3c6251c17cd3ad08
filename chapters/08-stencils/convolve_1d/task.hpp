/// @file
/// Exercise convolve_1d: a weighted sum of each sample and its neighbours.
#pragma once

/// Sets `filtered[index]` to the sum of `filter[tap] * samples[index + tap - radius]`, for `tap`
/// from 0 to `2 * radius`. Samples beyond either end count as 0. Any order of addition passes.
///
/// `filter` is a host pointer, and differs from call to call. The other two are device pointers.
/// The function may return before its kernels end.
///
/// @param samples `n` floats; they must not change
/// @param filter `2 * radius + 1` weights, in host memory; they must not change
/// @param filtered `n` floats; they hold garbage on entry
/// @param n from 1 to 2^30; it may be less than the radius
/// @param radius from 0 to 32
///
/// @par Alignment
/// The two signals start at multiples of 256 bytes. `filter` is aligned only for a float.
///
/// @par Budget
/// Kernels of your own compute `filtered`, and a long signal is spread over at least 256 threads.
/// Kernels take the weights from constant memory, and not from global memory. A `__constant__`
/// array meets this. So does a struct that is passed by value, as a kernel's arguments lie in
/// constant memory too.
void convolve_1d(const float* samples, const float* filter, float* filtered, int n, int radius);
