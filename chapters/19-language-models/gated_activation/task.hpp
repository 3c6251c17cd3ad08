/// @file
/// Exercise gated_activation: an activation and a product in one pass over memory.
#pragma once

struct __half;

/// Sets `out[row][col]` to `silu(in[row][col]) * in[row][cols + col]`, where `silu(x)` is
/// `x / (1 + exp(-x))`. So each row of `in` holds `cols` gates, and then `cols` values.
///
/// All pointers are device pointers to row-major matrices. The function may return before its
/// kernels end. The tolerance allows for `__expf` and `__fdividef`, and for a `silu` that is
/// rounded to a half.
///
/// @param in `rows` x `2 * cols` halves from -200 to 200; they must not change
/// @param out `rows` x `cols` halves; they hold garbage on entry
/// @param rows from 1 to 16,384
/// @param cols a multiple of 8, from 8 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, so a row's gates and its values each start at a
/// multiple of 16.
///
/// @par Budget
/// Kernels of your own compute `out`, on at least 256 threads. The steps are fused: for each cell
/// of `out`, kernels store at most 3 bytes and load at most 5, where two kernels take 4 and 6. On
/// average a warp moves at least 192 bytes with each load instruction, and with each store. Both
/// are coalesced: they move at most 1.5 bytes for each byte that is used.
void gated_activation(const __half* in, __half* out, int rows, int cols);
