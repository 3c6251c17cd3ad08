/// @file
/// Exercise softmax: turn each row of scores into probabilities, whatever their size.
#pragma once

/// Sets `out[row][col]` to `exp(logits[row][col])` divided by the sum of `exp` over that row.
///
/// Both pointers are device pointers to row-major matrices. The function may return before its
/// kernels end. The tolerance is relative, and allows for floats, `expf` or `__expf`, and any order
/// of summation. Results below 1e-37 may be zero.
///
/// @param logits `rows` x `cols` floats from -10,000 to 10,000; they must not change. One row may
/// be all very large and the next all very negative
/// @param out `rows` x `cols` floats; they hold garbage on entry
/// @param rows, cols from 1 to 32,768, so a row may not fit in shared memory
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own compute the output, and threads share each row. On 16 rows of 4,000, at
/// least 256 threads do the work, and none loads more than 3,000 words from global or from shared
/// memory. Kernels load at most 48 bytes for each cell, and fetch at most 5 bytes for each that
/// they use. A warp or a block for each row meets this, in one kernel or several.
void softmax(const float* logits, float* out, int rows, int cols);
