/// @file
/// Exercise train_step: run a small network forwards and backwards, and update it.
#ifndef WORKBOOK_TRAIN_STEP_TASK
#define WORKBOOK_TRAIN_STEP_TASK

#include "../optimizer.hpp"

/// The widths of a network, each from 1 to 512. Its parameters lie one after another:
///
/// | name | floats |
/// |---|---|
/// | `w1` | `features` x `hidden` |
/// | `gain` | `hidden` |
/// | `bias` | `hidden` |
/// | `w2` | `hidden` x `classes` |
struct Network {
  int features, hidden, classes;
};

/// Examples to learn from, on the device. They must not change.
struct Batch {
  const float* x;     ///< `rows` x `features` floats from -10 to 10.
  const int* labels;  ///< The class of each row, from 0 to `classes - 1`.
  int rows;           ///< From 1 to 4,096.
};

/// Trains the network on the batch for one step, and returns its loss from before the update.
///
/// 1. `z` is the matrix product of `x` and `w1`.
/// 2. `h` is the layer norm of each row of `z`, as in chapter 13, with `gain`, `bias` and an
///    epsilon of 1e-5. Its negative values are then replaced by 0.
/// 3. `logits` is the matrix product of `h` and `w2`.
/// 4. The loss is that of `cross_entropy`, for the logits and the labels.
/// 5. All parameters are updated as `adamw` does it, with the gradient of that loss.
///
/// All matrices are row-major. Allocate the device memory that you need, and free it. The tolerance
/// allows for floats, the fast forms of `expf` and `logf`, and any order of summation.
///
/// @param parameters device arrays in the order above, with values from -10 to 10
/// @param settings,step as for `adamw`
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows and matrices need not.
///
/// @par Budget
/// Kernels of your own do the work, though the host may add up the rows' losses. For
/// 64 rows and widths of 24, 48 and 10, most of the traffic comes from launches in which at least
/// 256 threads work.
float train_step(Network network, Parameters parameters, Batch batch, AdamSettings settings,
                 int step);

#endif
