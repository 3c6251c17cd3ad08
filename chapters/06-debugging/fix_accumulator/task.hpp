/// @file
/// Exercise fix_accumulator: mend a program that blends camera frames.
#pragma once

/// Sets each pixel of `blended` to the weighted mean of that pixel over all frames: the sum of
/// weight times value, divided by the sum of the weights. Any order of addition passes.
///
/// The starter is complete, but has one mistake. All pointers are device pointers. The function may
/// return before its kernels end.
///
/// @param burst `frames` rows of `pixels` floats from 1 to 255, row-major; they must not change
/// @param weights `frames` floats from 0.5 to 2; they must not change
/// @param blended `pixels` floats; they hold garbage on entry
/// @param frames from 1 to 64
/// @param pixels from 1 to 4,194,304
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// The program stays parallel: kernels of your own compute `blended`, a large burst is spread over
/// at least 256 threads, and no thread loads more than a 32nd of it.
void fix_accumulator(const float* burst, const float* weights, float* blended, int frames,
                     int pixels);
