/// @file
/// Exercise merge_sorted: merge two sorted lists, with each thread finding its own place to start.
#ifndef WORKBOOK_MERGE_SORTED_TASK
#define WORKBOOK_MERGE_SORTED_TASK

/// The alignment lets a thread load or store a whole record with one instruction.
struct alignas(8) Record {
  int key;      ///< Any int. It decides the order.
  int payload;  ///< Any int. It only moves with its key.
};

/// Copies the records of `a` and `b` to `out`, in ascending order of their keys. The merge is
/// stable: among records with equal keys, those of `a` come first, and each list keeps its order.
///
/// All pointers are device pointers, and that of an empty list is null. The function may return
/// before its kernels end. It frees what it allocates, except for scratch memory that it keeps for
/// its next call.
///
/// @param a `a_length` records whose keys never fall; they must not change
/// @param a_length from 0 to 2^29
/// @param b `b_length` records whose keys never fall; they must not change
/// @param b_length from 0 to 2^29. Both lists may be empty at once
/// @param out `a_length + b_length` records; they hold garbage on entry. A message calls the key of
/// record 5 `out[5][0]`, and its payload `out[5][1]`
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own compute `out`. On lists of 40,000 and 30,000 records, at least 2,048 threads
/// share the work, and kernels load and store at most 3 sectors of global memory for each record.
void merge_sorted(const Record* a, int a_length, const Record* b, int b_length, Record* out);

#endif
