// A 3 x 3 convolution as a matrix product: pixels x (9 x channels) times (9 x channels) x filters.
// The left factor is never stored. Its tiles are copied straight from the image, moved by one tap.
// Task: chapters/19-language-models/conv_layer/task.hpp
#include "../../chapters/19-language-models/conv_layer/task.hpp"
#include "../../chapters/19-language-models/patches.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int window_side = 3;
constexpr int taps = window_side * window_side;
constexpr int warps_per_block = 4;
constexpr int strips_per_warp = 2;  // A strip is 16 pixels.
constexpr int filters_per_block = 64;
constexpr int channels_per_tile = 64;

constexpr int block_size = warps_per_block * warp_size;
constexpr int pixels_per_warp = strips_per_warp * patch_side;
constexpr int pixels_per_block = warps_per_block * pixels_per_warp;
constexpr int patches_across = filters_per_block / patch_side;
constexpr int packs_per_row = channels_per_tile / pack_size;
constexpr int rows_per_copy = block_size / packs_per_row;
constexpr int pixels_per_thread = pixels_per_block / rows_per_copy;

struct Stage {
  Tile<pixels_per_block, channels_per_tile> pixels;
  Tile<filters_per_block, channels_per_tile> filters;
};

__global__ void __launch_bounds__(block_size)
    convolve(const half* in, const half* weights, const half* bias, half* out, LayerSizes sizes) {
  // TODO: work out the row and column of each pixel that the thread copies.
  // TODO: for each tap and each 64 channels, fill one stage while multiplying the other.
  // TODO: add the bias, cut off what is negative, and store the pixels that exist.
}

void conv_layer(const half* in, const half* weights, const half* bias, half* out,
                LayerSizes sizes) {
  // TODO: launch a block for each tile of pixels and filters, and check the launch.
}
