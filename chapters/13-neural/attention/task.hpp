/// @file
/// Exercise attention: two matrix products and a softmax, without the matrix between them.
#pragma once

/// Sets each row of `out` to an average of the rows of `v`, weighted by how well that row of `q`
/// matches each row of `k`. Every row has 32 floats.
///
/// The score of query `i` and key `j` is the dot product of `q[i]` and `k[j]`, divided by
/// `sqrt(32)`. The weights of query `i` are the softmax of its scores, and `out[i]` is the sum of
/// `v[j]` times weight `j`. Every query sees every key.
///
/// All pointers are device pointers to row-major matrices. The function may return before its
/// kernels end. The tolerance allows for floats, `expf` or `__expf`, and any order of summation.
///
/// @param q `queries` x 32 floats; they must not change
/// @param k, v `keys` x 32 floats each; they must not change. Scores lie from -1,000 to 1,000
/// @param out `queries` x 32 floats; they hold garbage on entry
/// @param queries, keys from 1 to 32,768, and not always equal
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `out`. On 256 queries and 512 keys, at least 128 threads share the
/// work. The scores stay out of global memory: kernels store at most 256 words for each query,
/// atomics included, where its scores alone would take 512, and a thread has at most 4 KB of local
/// memory. Queries share the keys and values that they load: kernels load at most 128 bytes for
/// each pair of a query and a key, where a query that loads them for itself takes 256. What the
/// lanes of a warp load together counts once.
void attention(const float* q, const float* k, const float* v, float* out, int queries, int keys);
