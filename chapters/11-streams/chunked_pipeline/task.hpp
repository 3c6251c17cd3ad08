/// @file
/// Exercise chunked_pipeline: copy one chunk while a kernel works on another.
#pragma once

/// Replaces each sample `s` by `s * s * (3 - 2 * s)`, doing the arithmetic on the device.
///
/// `samples` points to ordinary, **pageable host** memory. The starter is right, but does one thing
/// at a time. The samples must be complete when the function returns. Free all that you allocated,
/// and unpin all that you pinned.
///
/// @param samples `n` floats from 0 to 1
/// @param n from 1 to 2^30, and not always a multiple of the number of chunks
///
/// @par Alignment
/// The buffers are ordinary host memory, aligned only for their elements.
///
/// @par Budget
/// Kernels of your own do the arithmetic, and a long vector is spread over at least 256 threads.
/// At least 30% of the uploaded bytes, and of the downloaded ones, are copied from or to pinned
/// memory and can overlap an equal share of the kernels' work: nothing makes either wait for the
/// other. This is measured with `n` = 200,003, so a chunk must be well below that. Two equal chunks
/// are enough, and any order of issue will do.
void chunked_pipeline(float* samples, int n);
