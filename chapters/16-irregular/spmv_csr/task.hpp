/// @file
/// Exercise spmv_csr: multiply a sparse matrix by a vector, with several lanes for each row.
#ifndef WORKBOOK_SPMV_CSR_TASK
#define WORKBOOK_SPMV_CSR_TASK

/// A sparse matrix in compressed sparse row form. Row `row` owns the entries from
/// `row_starts[row]` up to, but not including, `row_starts[row + 1]`.
struct Csr {
  int rows;               ///< From 1 to 2^21.
  int cols;               ///< From 1 to 2^24.
  int entries;            ///< From 0 to 2^30. If it is 0, `columns` and `values` are null.
  const int* row_starts;  ///< `rows + 1` ints that never fall, from 0 to `entries`.
  const int* columns;     ///< The column of each entry, from 0 to `cols - 1`.
  const float* values;    ///< The value of each entry.
};

/// Sets `y[row]` to the sum of `values[entry] * x[columns[entry]]` over the row's entries, which
/// you may add in any order. A row without entries gives 0.
///
/// A row may have any length. Its columns stand in no order, and one may occur several times.
///
/// All pointers are device pointers, those in `matrix` too. The function may return before its
/// kernels end.
///
/// @param matrix its arrays must not change
/// @param x `matrix.cols` floats; they must not change
/// @param y `matrix.rows` floats; they hold garbage on entry
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do. A row does not.
///
/// @par Budget
/// Kernels of your own compute `y`. On 700 rows of 100 to 200 entries in random columns, at least
/// 256 threads share the work, and kernels load at most 2.4 sectors for each entry. One of those
/// goes to `x`, whatever you do.
void spmv_csr(Csr matrix, const float* x, float* y);

#endif
