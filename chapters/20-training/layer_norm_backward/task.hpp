/// @file
/// Exercise layer_norm_backward: carry a gradient back through `out = normalized * gain + bias`.
#ifndef WORKBOOK_LAYER_NORM_BACKWARD_TASK
#define WORKBOOK_LAYER_NORM_BACKWARD_TASK

/// What the forward pass of a layer norm kept. None of it may change.
struct Saved {
  const float* normalized;  ///< `rows` x `cols` values of `(in - mean) * scale`.
  const float* scales;      ///< For each row, `scale = 1 / sqrt(variance + 1e-5)`.
  const float* gain;        ///< For each column, from -10 to 10.
};

/// The gradients of the layer's input and parameters. They hold garbage on entry.
struct Gradients {
  float* d_in;    ///< `rows` x `cols` floats.
  float* d_gain;  ///< `cols` floats.
  float* d_bias;  ///< `cols` floats.
};

/// Works out all three gradients from `d_out`, the gradient of the layer's output.
///
/// With `g = d_out * gain` for each cell, and means that are taken along the cell's row:
///
/// - `d_in = scale * (g - mean(g) - normalized * mean(g * normalized))`.
/// - `d_gain[col]` is the sum of `d_out * normalized` down the column.
/// - `d_bias[col]` is the sum of `d_out` down the column.
///
/// All pointers are device pointers, and the matrices are row-major. The function may return before
/// its kernels end. The tolerance allows for floats, and any order of summation.
///
/// @param d_out `rows` x `cols` floats from -1,000 to 1,000; they must not change
/// @param rows, cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own compute the output. On 1,024 rows of 160, they make at most 0.5 global
/// atomics for each cell, and fetch at most 2 bytes for each that they use. No thread loads more
/// than 768 words. Threads that each add up 4 to 256 rows of a column meet this.
void layer_norm_backward(Saved saved, const float* d_out, Gradients gradients, int rows, int cols);

#endif
