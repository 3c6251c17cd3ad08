/// @file
/// Exercise adamw: move every parameter of a network against its gradient, in one pass.
#pragma once

#include "../optimizer.hpp"

/// Updates the value, the mean and the square of each parameter in place, in this order:
///
/// 1. `mean = beta1 * mean + (1 - beta1) * gradient`
/// 2. `square = beta2 * square + (1 - beta2) * gradient * gradient`
/// 3. `direction = (mean / (1 - beta1^step)) / (sqrt(square / (1 - beta2^step)) + epsilon)`
/// 4. `value = value - learning_rate * (direction + weight_decay * value)`
///
/// The structs are in `chapters/20-training/optimizer.hpp`. All pointers are device pointers. The
/// function may return before its kernels end. The tolerance allows for floats, and for
/// rearranging the formulas.
///
/// @param parameters three arrays of `n` floats
/// @param gradients `n` floats from -10,000 to 10,000; they must not change. They may be zero, or
/// as small as `epsilon`
/// @param n from 1 to 2^30
/// @param step the number of this update, from 1 to 1,000,000
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes.
///
/// @par Budget
/// Kernels of your own do the work, on at least 256 threads, in one pass. They store at most 14
/// bytes for each parameter, and one kernel stores at least 90% of those. They fetch at most 5
/// bytes for each that they use.
void adamw(Parameters parameters, const float* gradients, int n, AdamSettings settings, int step);
