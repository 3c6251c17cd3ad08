/// @file
/// Exercise paged_decode: one new token of each sequence attends to a cache that is kept in pages.
#ifndef WORKBOOK_PAGED_DECODE_TASK
#define WORKBOOK_PAGED_DECODE_TASK

struct __half;

/// The keys and values of all sequences. Token `t` of a sequence lies in slot `t % 16` of the page
/// `page_table[sequence][t / 16]`. Sequences may share pages. Nothing here may change.
struct PagedCache {
  /// pages x `groups` x 16 slots x 128 halves. There are up to 262,144 pages, so this may be 2^32
  /// halves. A slot that holds no token may hold anything, even NaN.
  const __half* keys;
  /// Laid out like `keys`. Values lie from -100 to 100.
  const __half* values;
  /// `sequences` x `table_cols` page numbers. After a sequence's last page, its row holds -1.
  const int* page_table;
  /// The tokens of each sequence, from 1 to `16 * table_cols`.
  const int* lengths;
  /// From 1 to 8.
  int groups;
  /// From 1 to 2,048.
  int table_cols;
};

/// Sets each row of `out` to the attention of that row of `q` over all the tokens of its sequence.
///
/// A sequence has `4 * cache.groups` query heads, and head `h` uses the keys and values of group
/// `h / 4`. A score is the dot product of a query and a key, divided by `sqrt(128)`. The output is
/// the sum of the values, weighted by the softmax of the scores.
///
/// All pointers, those in `cache` too, are device pointers to row-major arrays. The function may
/// return before its kernels end. The tolerance allows for `__expf`, for weights that are rounded
/// to halves, and for sums in floats in any order. Scores must be floats.
///
/// @param q `sequences` x query heads x 128 halves; they must not change. Scores lie from -300 to
/// 300
/// @param out laid out like `q`; it holds garbage on entry
/// @param sequences from 1 to 128
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes.
///
/// @par Budget
/// Kernels of your own compute `out`. The measured case has one group, and one sequence of 4,090
/// tokens. The sequence is split: most of the loading is done by launches of at least 4 blocks. A
/// group's queries share their loads: kernels load at most 900 bytes for each token, whose key and
/// value take 512. Loads are coalesced: they move at most 4 bytes for each byte that is used.
void paged_decode(const __half* q, PagedCache cache, __half* out, int sequences);

#endif
