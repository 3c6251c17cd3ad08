/// @file
/// Exercise conv_layer: a convolution as a matrix product whose left factor is never stored.
#ifndef WORKBOOK_CONV_LAYER_TASK
#define WORKBOOK_CONV_LAYER_TASK

struct __half;

/// The sizes of a layer. Neither `in` nor `out` has more than 2^30 cells.
struct LayerSizes {
  int images;    ///< From 1 to 256.
  int height;    ///< From 1 to 1,024.
  int width;     ///< From 1 to 1,024.
  int channels;  ///< A multiple of 64, up to 1,024.
  int filters;   ///< A multiple of 64, up to 1,024.
};

/// Sets `out[image][row][col][filter]` to `max(0, bias[filter] + sum)`. The sum runs over `down`
/// and `across` from 0 to 2, and over all channels, and its terms are
///
///     in[image][row + down - 1][col + across - 1][channel] *
///     weights[filter][down][across][channel]
///
/// A pixel outside its image counts as zero.
///
/// All pointers are device pointers to row-major arrays. The function may return before its kernels
/// end. The tolerance allows for sums in floats, in any order, which may be rounded to a half
/// before the bias is added.
///
/// @param in images x height x width x channels halves from -4 to 4; they must not change
/// @param weights filters x 3 x 3 x channels halves from -1 to 1; they must not change
/// @param bias a half for each filter, from -100 to 100; they must not change
/// @param out images x height x width x filters halves; they hold garbage on entry
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, and so every pixel at a multiple of 128.
///
/// @par Budget
/// Kernels of your own compute `out`. The measured case has 16 x 24 pixels, 64 channels and 64
/// filters, and so 576 multiply-adds for each cell of `out`. Tensor cores do at least 500 of those.
/// The windows are not written out: kernels store at most 10 bytes for each cell. Tiles are shared:
/// kernels load at most 80 bytes for each cell, where a warp that loads its own 16 x 16 patches
/// takes 144. Shared memory takes at most 2 passes for each that it needs.
void conv_layer(const __half* in, const __half* weights, const __half* bias, __half* out,
                LayerSizes sizes);

#endif
