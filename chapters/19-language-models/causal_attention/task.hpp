/// @file
/// Exercise causal_attention: FlashAttention, with both products on tensor cores.
#pragma once

struct __half;

/// For each head, sets row `i` of `out` to an average of the rows 0 to `i` of `v`. Every row has
/// 128 halves.
///
/// The score of query `i` and key `j` is the dot product of `q[head][i]` and `k[head][j]`, divided
/// by `sqrt(128)`. The weights of query `i` are the softmax of its scores for the keys 0 to `i`. It
/// does not see later keys, nor other heads.
///
/// All pointers are device pointers to row-major arrays of `heads` x `tokens` x 128 halves. The
/// function may return before its kernels end. The tolerance allows for scaled queries and weights
/// that are rounded to halves, for fast exponentials, and for sums in floats in any order.
///
/// @param q, k they must not change. Scores lie from -300 to 300
/// @param v from -100 to 100; it must not change
/// @param out holds garbage on entry
/// @param heads from 1 to 256
/// @param tokens from 1 to 8,192, and not always a multiple of anything
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so does every row.
///
/// @par Budget
/// Kernels of your own compute `out`. The measured case has one head of 512 tokens. A pair is a
/// query and a key that it sees, and needs 256 multiply-adds. For each pair, tensor cores do at
/// least 230, so both products are theirs. They do at most 448, so most hidden keys are skipped.
/// Queries share their loads: kernels load at most 24 bytes for each pair, where 16 queries on
/// their own take 34. The scores stay on the chip: kernels store at most 600 bytes for each query,
/// and a thread has at most 2 KB of local memory. Shared memory takes at most 2 passes for each
/// that it needs.
void causal_attention(const __half* q, const __half* k, const __half* v, __half* out, int heads,
                      int tokens);
