/// @file
/// Exercise saxpy_grid_stride: any length with a fixed grid.
#pragma once

/// Sets `y[i] = alpha * x[i] + y[i]` for every `i` from 0 to `n - 1`.
///
/// Both pointers are device pointers. The function may return before its kernel ends. The product
/// may be rounded before the addition or fused with it.
///
/// @param alpha the factor
/// @param x `n` floats; they must not change
/// @param y `n` floats, updated in place
/// @param n from 1 to 2^30, and often far more than the number of threads
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// A kernel of your own computes `y`. However long the vectors are, at most 32,768 threads are
/// launched in all, and a long vector is spread over at least 256. Neighbouring threads take
/// neighbouring elements: at most 1.5 bytes are moved for each byte that is used.
void saxpy_grid_stride(float alpha, const float* x, float* y, int n);
