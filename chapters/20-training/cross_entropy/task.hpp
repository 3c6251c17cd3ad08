/// @file
/// Exercise cross_entropy: how wrong a network's scores are, and which way each should move.
#pragma once

/// Returns the mean over the rows of `-log(p[row][labels[row]])`, and stores its gradient.
///
/// `p[row]` is the softmax of `logits[row]`. `gradient[row][col]` is `p[row][col] / rows`, and
/// `(p[row][col] - 1) / rows` where `col` is the row's label.
///
/// All pointers are device pointers, and the matrices are row-major. The tolerance allows for
/// floats, `expf` and `logf` or their fast forms, and any order of summation.
///
/// @param logits `rows` x `cols` floats from -10,000 to 10,000; they must not change. A label's
/// probability may be too small for a float, though its logarithm is not
/// @param labels the right column of each row, from 0 to `cols - 1`; they must not change
/// @param gradient `rows` x `cols` floats; they hold garbage on entry
/// @param rows, cols from 1 to 32,768, so a row may not fit in shared memory
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own do the work, and the probabilities never go through global memory. On 16
/// rows of 4,000, at least 256 threads do the work. For each logit they store at most 6 bytes and
/// load at most 14, which is three passes. They fetch at most 5 bytes for each that they use.
float cross_entropy(const float* logits, const int* labels, float* gradient, int rows, int cols);
