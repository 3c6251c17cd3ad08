/// @file
/// Exercise blur_tiled: the mean of the 5 x 5 pixels round each pixel.
#pragma once

/// Sets each pixel of `blurred` to exactly `(sum + 12) / 25`, in integer arithmetic. `sum` adds the
/// 25 pixels of `picture` that lie at most 2 rows and at most 2 columns from it.
///
/// Where that window reaches beyond an edge, it takes the nearest pixel of the picture: rows -2 and
/// -1 stand for row 0, and likewise on the other three sides.
///
/// Both pointers are device pointers. The function may return before its kernels end.
///
/// @param picture `rows` rows of `cols` grey bytes, row-major; they must not change
/// @param blurred as many bytes; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own compute `blurred`, and a large picture is spread over at least 256 threads.
/// They load at most 10 bytes from global memory for each pixel, where reading every window from
/// there takes 25. The pixels pass through shared memory: at least 0.5 shared loads and stores for
/// each.
void blur_tiled(const unsigned char* picture, unsigned char* blurred, int rows, int cols);
