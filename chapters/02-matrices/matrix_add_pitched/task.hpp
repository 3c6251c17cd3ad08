/// @file
/// Exercise matrix_add_pitched: rows with padding between them.
#pragma once

#include <cstddef>

/// Sets `c = a + b` for matrices whose rows are padded.
///
/// A matrix's pitch is the distance **in bytes** from the start of one row to the start of the
/// next. Each matrix has its own, which is a multiple of `sizeof(float)` and at least
/// `cols * sizeof(float)`. The padding after a row is not yours and must not change, in `c` too.
///
/// All three pointers are device pointers. The function may return before its kernel ends.
///
/// @param a,b `rows` x `cols` floats each; they must not change
/// @param c room for `rows` x `cols` floats; they hold garbage on entry
/// @param a_pitch,b_pitch,c_pitch the pitches, in bytes
/// @param rows,cols each from 1 to 32,768
///
/// @par Alignment
/// Each matrix starts at a multiple of 256 bytes. A pitch need only be a multiple of 4.
///
/// @par Budget
/// A kernel of your own computes `c`, and a large matrix is spread over at least 256 threads.
/// Neighbouring threads take neighbouring elements of a row: loads and stores each move at most
/// 3 bytes for each byte that is used.
void matrix_add_pitched(const float* a, std::size_t a_pitch, const float* b, std::size_t b_pitch,
                        float* c, std::size_t c_pitch, int rows, int cols);
