/// @file
/// Exercise row_pointers_roundtrip: take tables of rows to the device and back.
#pragma once

/// Sets `c[row][col] = a[row][col] + b[row][col]`, doing the additions on the device.
///
/// Each matrix is a table of `rows` pointers, and each of those leads to `cols` ints. The tables
/// and the rows are all in **host** memory, which a kernel cannot use. The rows are separate
/// allocations, in no particular order. The tables must not change.
///
/// Build the matrices on the device, launch, copy the sums back into the rows of `c`, and free all
/// that you allocated. How you lay the rows out on the device is up to you. Check every call. `c`
/// must be complete when the function returns.
///
/// @param a,b the terms; they must not change, and no sum overflows an `int`
/// @param c the table for the sums; its rows exist, and hold garbage on entry
/// @param rows,cols each from 1 to 32,768, and often far from equal
///
/// @par Alignment
/// The buffers are ordinary host memory, aligned only for their elements.
///
/// @par Budget
/// A kernel of your own computes `c`, and a large matrix is spread over at least 256 threads.
void row_pointers_roundtrip(const int* const* a, const int* const* b, int* const* c, int rows,
                            int cols);
