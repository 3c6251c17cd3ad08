/// @file
/// Exercise median_filter: keep an array in registers.
#pragma once

/// Takes specks out of a gray picture. Each pixel of `out` is the median of the 7 x 7 pixels of
/// `in` that are centred on it: the 25th of those 49 in sorted order. Where that window reaches
/// outside the picture, the nearest row and the nearest column inside take the missing ones' place.
///
/// Both pointers are device pointers to row-major pictures, which do not overlap and are aligned to
/// 256 bytes. The function may return before its kernel ends.
///
/// @param in `rows` rows of `cols` bytes; they must not change
/// @param out as many; it holds garbage on entry
/// @param rows from 1 to 32,768
/// @param cols likewise
///
/// @par Budget
/// A kernel of your own writes `out`, and a large picture is spread over at least 256 threads. The
/// window stays in registers:
/// - No kernel has any local memory, whether for an array or for spills.
/// - For each pixel, at most 100 bytes are loaded from global memory, and there are at most 100
///   shared loads and stores. Reading the window once takes 49.
void median_filter(const unsigned char* in, unsigned char* out, int rows, int cols);
