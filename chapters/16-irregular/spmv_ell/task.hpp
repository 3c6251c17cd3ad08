/// @file
/// Exercise spmv_ell: the same product, in a layout that suits one thread for each row.
#ifndef WORKBOOK_SPMV_ELL_TASK
#define WORKBOOK_SPMV_ELL_TASK

/// A sparse matrix in ELL form. Every row has `width` slots. The arrays hold slot 0 of all rows,
/// then slot 1 of all rows, and so on, so a row's slot lies at `slot * rows + row`.
///
/// A row's entries fill its first slots. The others are padding: their column is -1, and their
/// value is garbage, which may be NaN.
struct Ell {
  int rows;             ///< From 1 to 2^24.
  int cols;             ///< From 1 to 2^24.
  int width;            ///< From 0 on, with `rows * width` at most 2^30. If 0, the arrays are null.
  const int* columns;   ///< The column of each slot, from 0 to `cols - 1`, or -1.
  const float* values;  ///< The value of each slot.
};

/// Sets `y[row]` to the sum of the row's values, each times the `x` of its column. You may add them
/// in any order. A row without entries gives 0.
///
/// A row's columns stand in no order, and one may occur several times.
///
/// All pointers are device pointers, those in `matrix` too. The function may return before its
/// kernels end.
///
/// @param matrix its arrays must not change
/// @param x `matrix.cols` floats; they must not change
/// @param y `matrix.rows` floats; they hold garbage on entry
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `y`. On 4,099 rows of 20 to 27 entries in random columns, at least
/// 256 threads share the work, and kernels load at most 2.4 sectors for each entry. One of those
/// goes to `x`, whatever you do.
void spmv_ell(Ell matrix, const float* x, float* y);

#endif
