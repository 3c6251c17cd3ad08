/// @file
/// Exercise sample_tokens: turn a row of logits and a random number into the next token.
#pragma once

struct __half;

/// Sets `tokens[row]` to the column of `logits[row]` that `draws[row]` picks.
///
/// A token's weight is `exp((logit - highest) / temperature)`, where `highest` is the row's largest
/// logit. A weight below `min_p` counts as 0. Lay the weights end to end, in the order of their
/// columns. The token is the one that covers the point `draws[row] * total`, where `total` is the
/// sum of the weights. A token of weight 0 is never picked.
///
/// All pointers are device pointers. The function may return before its kernels end. Tokens must be
/// exactly right, and the cases leave room for `__expf` and for sums in floats. No weight is within
/// 1% of `min_p`, and no point within `total / 4000` of the border between two tokens. But a point
/// may lie at the very start or the very end, where rounding can take it past the last token.
///
/// @param logits `rows` x `cols` halves, row-major; they must not change. They lie from -64 to 64,
/// or are minus infinity for a token that is forbidden. Each row allows some token
/// @param draws `rows` floats, at least 0 and below 1; they must not change
/// @param tokens `rows` ints; they hold garbage on entry
/// @param rows from 1 to 1,024
/// @param cols a multiple of 8, from 8 to 262,144
/// @param temperature from 0.1 to 4
/// @param min_p from 0 to 0.9
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every row at a multiple of 16.
///
/// @par Budget
/// Kernels of your own pick the tokens, and threads share each row: on 8 rows of 16,384, at least
/// 256 threads do the work, and none loads more than 8 KB. The weights are not written out: for
/// each logit, kernels store at most 1 byte, and load at most 9, which is enough for four passes.
/// Loads are coalesced: they move at most 4 bytes for each byte that is used.
void sample_tokens(const __half* logits, const float* draws, int* tokens, int rows, int cols,
                   float temperature, float min_p);
