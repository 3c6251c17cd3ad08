/// @file
/// Exercise fix_race: mend a program that counts the scores above each row's mean.
#pragma once

/// Sets `counts[row]` to the number of scores in that row that are greater than the row's mean.
///
/// The starter is complete, but has one mistake, which a GPU will seldom show. Both pointers are
/// device pointers. The function may return before its kernels end.
///
/// @param scores `rows` rows of `cols` ints from 0 to 1,000, row-major; they must not change
/// @param counts `rows` ints; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// The program stays parallel: kernels of your own compute `counts`, 40 long rows are spread over
/// at least 256 threads, and no thread loads more than a 32nd of the scores.
void fix_race(const int* scores, int* counts, int rows, int cols);
