/// @file
/// Exercise time_with_events: ask the device how long its work took.
#pragma once

/// Sets `y[i] = x[i] * x[i]` on the device, and reports how long that took.
///
/// All four pointers are **host** pointers, and `x` and `y` are pinned. The starter already does
/// the work: an upload, a kernel and a download, in a stream of its own. Add the timing. All
/// outputs must be complete when the function returns, and all that you allocated must be freed.
///
/// @param x `n` floats; they must not change
/// @param y room for `n` floats; it holds garbage on entry
/// @param n from 1 to 2^30
/// @param kernel_ms receives the milliseconds that the kernel took, without the copies
/// @param total_ms receives the milliseconds from before the upload to after the download
///
/// @par Alignment
/// `x` and `y` start at multiples of 256 bytes, as those from `cudaMallocHost` do.
///
/// @par Budget
/// A kernel of your own computes `y`, and a long vector is spread over at least 256 threads. Each
/// time is a result of `cudaEventElapsedTime`, unchanged. Every kernel must be ordered between the
/// two events of `kernel_ms`, and every copy outside them. Every kernel and every copy must be
/// ordered between those of `total_ms`. The values themselves are not judged.
void time_with_events(const float* x, float* y, int n, float* kernel_ms, float* total_ms);
