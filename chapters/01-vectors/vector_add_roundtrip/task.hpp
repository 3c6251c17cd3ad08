/// @file
/// Exercise vector_add_roundtrip: from the host to the device and back.
#pragma once

/// Sets `c[i] = a[i] + b[i]` for every `i` from 0 to `n - 1`, doing the additions on the device.
///
/// All three pointers are **host** pointers, which a kernel cannot use. Allocate device memory,
/// copy the inputs there, launch, copy the result back, and free all that you allocated. Check
/// every call. `c` must be complete when the function returns.
///
/// @param a,b `n` floats each; they must not change
/// @param c room for `n` floats; it holds garbage on entry
/// @param n from 1 to 2^30
///
/// @par Alignment
/// The buffers are ordinary host memory, aligned only for their elements.
///
/// @par Budget
/// A kernel of your own computes `c`, and a long vector is spread over at least 256 threads.
void vector_add_roundtrip(const float* a, const float* b, float* c, int n);
