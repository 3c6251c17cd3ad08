/// @file
/// Exercise layer_norm: give each row a mean of 0 and a variance of 1, without losing its digits.
#pragma once

/// Sets `out[row][col]` to `(in[row][col] - mean) / sqrt(variance + 1e-5) * gain[col] + bias[col]`.
///
/// `mean` is the mean of the row, and `variance` is the mean of the squares of its distances from
/// that: divide by `cols`, and not by `cols - 1`.
///
/// All pointers are device pointers, and the matrices are row-major. The function may return before
/// its kernels end. The tolerance allows for floats, `rsqrtf`, and a mean that is summed in any
/// order. It does not allow for a variance that is the difference of two large floats.
///
/// @param in `rows` x `cols` floats from -2,000 to 2,000; they must not change. A row's mean may be
/// thousands of times its spread, and its values may all be equal
/// @param gain, bias `cols` floats each, the same for every row; they must not change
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
void layer_norm(const float* in, const float* gain, const float* bias, float* out, int rows,
                int cols);
