/// @file
/// Exercise scan_fast: running sums in a single pass.
#pragma once

/// An inclusive scan: sets `out[i]` to the sum of `in[0]` to `in[i]`.
///
/// Both pointers are device pointers from `cudaMalloc`, and so are aligned to 256 bytes. The
/// function may return before its kernels end. It may keep scratch memory for its next call.
///
/// @param in `n` ints; they must not change. Each may be any `int`: sums wrap round, as sums of
///     `unsigned` do
/// @param out `n` ints; they hold garbage on entry
/// @param n from 1 to `INT_MAX`, and not always a multiple of 4
///
/// @par Budget
/// Kernels of your own compute `out`, and a long vector is spread over at least 2,048 threads in
/// one launch. The data make one trip: kernels load and store at most 10 bytes in all for each
/// value. Reading other blocks' sums counts too, so give a block at least 1,024 values. Stores are
/// coalesced: they move at most 1.5 bytes for each byte that is stored. All this is measured on
/// half a million values.
void scan_fast(const int* in, int* out, int n);
