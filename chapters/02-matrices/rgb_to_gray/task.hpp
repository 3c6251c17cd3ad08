/// @file
/// Exercise rgb_to_gray: an image with three bytes to a pixel.
#pragma once

/// Turns a colour image into a gray one of the same size.
///
/// A pixel of `rgb` is three adjacent bytes: red, green, blue. Its gray level is exactly
/// `(77 * red + 150 * green + 29 * blue + 128) / 256`, in integer arithmetic.
///
/// Both pointers are device pointers. The images are row-major, with no gap between rows. The
/// function may return before its kernel ends.
///
/// @param rgb `rows` x `cols` pixels of three bytes; they must not change
/// @param gray room for `rows` x `cols` bytes; it holds garbage on entry
/// @param rows,cols each from 1 to 32,768, with at most 2^28 pixels in all, so that an `int` can
///   index every byte
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// A kernel of your own computes `gray`, and a large image is spread over at least 256 threads.
void rgb_to_gray(const unsigned char* rgb, unsigned char* gray, int rows, int cols);
