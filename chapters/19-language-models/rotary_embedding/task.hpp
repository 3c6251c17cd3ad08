/// @file
/// Exercise rotary_embedding: turn pairs of cells by angles that tell a token's position.
#pragma once

struct __half;

/// Turns the 64 pairs of every head of `x`, in place. Pair `i` is made of the cells
/// `a = x[token][head][i]` and `b = x[token][head][i + 64]`. With `c =
/// cosines[positions[token]][i]` and `s = sines[positions[token]][i]`, they become `a * c - b * s`
/// and `a * s + b * c`.
///
/// All pointers are device pointers to row-major arrays. The function may return before its kernels
/// end. The tolerance allows for arithmetic in floats or in halves.
///
/// @param x `tokens` x `heads` x 128 halves, from -100 to 100
/// @param positions `tokens` rows of the tables, in any order and not all different; they must not
/// change
/// @param cosines, sines up to 131,072 rows of 64 floats each; they must not change
/// @param tokens from 1 to 131,072
/// @param heads from 1 to 64
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so does every head and every row of a table.
///
/// @par Budget
/// Kernels of your own do the work, on at least 256 threads. The measured case has 24 tokens of 32
/// heads. No copy of `x` is made: kernels store at most 3 bytes for each cell. On average a warp
/// moves at least 192 bytes with each store instruction. Stores are coalesced: they move at most
/// 1.5 bytes for each byte that is used.
void rotary_embedding(__half* x, const int* positions, const float* cosines, const float* sines,
                      int tokens, int heads);
