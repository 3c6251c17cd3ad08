/// @file
/// Exercise fix_overrun: mend a program that mirrors a picture.
#pragma once

/// Sets each row of `mirrored` to the same row of `picture`, read from right to left.
///
/// The starter is complete, but has one mistake. Both pointers are device pointers. The function
/// may return before its kernels end.
///
/// @param picture `rows` rows of `cols` floats, row-major; they must not change
/// @param mirrored as many floats; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// The program stays parallel: kernels of your own compute `mirrored`, a large picture is spread
/// over at least 256 threads, and no thread moves more than a 16th of it.
void fix_overrun(const float* picture, float* mirrored, int rows, int cols);
