/// @file
/// Exercise fix_copy_size: mend a program that corrects a log of sensor readings.
#pragma once

/// Sets each cell of `corrected` to the same cell of `readings`, less the offset of its column.
///
/// The starter is complete, but has one mistake. All pointers are host pointers. On return
/// `corrected` must be filled, and all device memory freed.
///
/// @param readings `rows` rows of `cols` ints, row-major, each within a million of 0; they must not
///     change
/// @param offsets `cols` ints, each within a million of 0; they must not change
/// @param corrected as many ints as `readings`; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// The buffers are ordinary host memory, aligned only for their elements.
///
/// @par Budget
/// The program stays parallel: kernels of your own do the subtracting, a large log is spread over
/// at least 256 threads, and no thread moves more than a 16th of it.
void fix_copy_size(const int* readings, const int* offsets, int* corrected, int rows, int cols);
