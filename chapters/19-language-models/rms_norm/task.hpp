/// @file
/// Exercise rms_norm: scale each row of halves to a root mean square of 1, at the speed of memory.
#pragma once

struct __half;

/// Sets `out[row][col]` to `in[row][col] / sqrt(mean_square + 1e-5) * gain[col]`, where
/// `mean_square` is the mean of the squares of the row. No mean is subtracted.
///
/// All pointers are device pointers, and the matrices are row-major. The function may return before
/// its kernels end. The tolerance allows for `rsqrtf`, for squares that are summed as floats in any
/// order, and for a rounding to half before the gain.
///
/// @param in `rows` x `cols` halves from -60,000 to 60,000; they must not change. A row may be all
/// zeros
/// @param gain `cols` halves from -2 to 2, the same for every row; they must not change
/// @param out `rows` x `cols` halves; they hold garbage on entry
/// @param rows from 1 to 32,768
/// @param cols a multiple of 8, from 8 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// Kernels of your own compute `out`, and threads share each row: on 16 rows of 4,096, at least 256
/// threads do the work, and none loads more than 8 KB. On average a warp moves at least 192 bytes
/// with each load instruction, and with each store. Both are coalesced: they move at most 1.5 bytes
/// for each byte that is used.
void rms_norm(const __half* in, const __half* gain, __half* out, int rows, int cols);
