// A 3 x 3 convolution as a matrix product: pixels x (9 x channels) times (9 x channels) x filters.
// The left factor is never stored. Its tiles are copied straight from the image, moved by one tap.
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

// A thread's part in filling the stages.
class Copier {
 public:
  __device__ Copier(const half* in, const half* weights, LayerSizes sizes, int first_pixel)
      : in_(in), weights_(weights), sizes_(sizes), first_pixel_(first_pixel) {
    // Divisions are slow, so each pixel's place is worked out once. A pixel past the last image
    // gets a row from which no tap reaches an image.
    const int pixels = sizes.images * sizes.height * sizes.width;
    for (int step = 0; step < pixels_per_thread; ++step) {
      const int pixel = first_pixel + tile_row(step);
      rows_[step] = pixel < pixels ? pixel / sizes.width % sizes.height : -window_side;
      cols_[step] = pixel % sizes.width;
    }
  }

  // The tiles with this number cover one tap and 64 channels.
  __device__ void start(Stage& stage, int number) const {
    const int tap = number % taps;
    const int down = tap / window_side - 1;
    const int across = tap % window_side - 1;
    const int tile_col = threadIdx.x % packs_per_row * pack_size;
    const int channel = number / taps * channels_per_tile + tile_col;

#pragma unroll
    for (int step = 0; step < pixels_per_thread; ++step) {
      const int row = rows_[step] + down;
      const int col = cols_[step] + across;
      const bool is_inside = row >= 0 && row < sizes_.height && col >= 0 && col < sizes_.width;
      const int pixel = first_pixel_ + tile_row(step) + down * sizes_.width + across;
      const half* source = &in_[is_inside ? pixel * sizes_.channels + channel : 0];
      stage.pixels.start_copy(tile_row(step), tile_col, source, is_inside);
    }
#pragma unroll
    for (int step = 0; step < filters_per_block / rows_per_copy; ++step) {
      const half* source = &weights_[(tile_row(step) * taps + tap) * sizes_.channels + channel];
      stage.filters.start_copy(tile_row(step), tile_col, source);
    }
  }

 private:
  __device__ static int tile_row(int step) {
    return step * rows_per_copy + threadIdx.x / packs_per_row;
  }

  const half* in_;
  const half* weights_;  // From the block's first filter on.
  LayerSizes sizes_;
  int first_pixel_;
  int rows_[pixels_per_thread];
  int cols_[pixels_per_thread];
};

using WarpSums = Sums[strips_per_warp][patches_across];

__device__ void add_products(WarpSums& sums, const Stage& stage, int warp_row) {
#pragma unroll
  for (int channel = 0; channel < channels_per_tile; channel += patch_side) {
    Factor pixels[strips_per_warp];
    for (int strip = 0; strip < strips_per_warp; ++strip) {
      pixels[strip] = stage.pixels.left(warp_row + strip * patch_side, channel);
    }
    for (int patch = 0; patch < patches_across; ++patch) {
      const Factor filters = stage.filters.right_from_rows(patch * patch_side, channel);
      for (int strip = 0; strip < strips_per_warp; ++strip) {
        multiply_add(sums[strip][patch], pixels[strip], filters);
      }
    }
  }
}

// Adds the bias and cuts off what is negative, while the sums are still in registers.
__device__ void store_patch(const Sums& sums, const half* bias, half* out, LayerSizes sizes,
                            int first_pixel, int first_filter) {
#pragma unroll
  for (int cell = 0; cell < cells_per_lane; cell += 2) {
    const int pixel = first_pixel + Sums::row_of(cell);
    const int filter = first_filter + Sums::col_of(cell);
    if (pixel >= sizes.images * sizes.height * sizes.width) continue;
    const float2 biases = __half22float2(*reinterpret_cast<const half2*>(&bias[filter]));
    *reinterpret_cast<half2*>(&out[pixel * sizes.filters + filter]) = __floats2half2_rn(
        fmaxf(sums.cells[cell] + biases.x, 0), fmaxf(sums.cells[cell + 1] + biases.y, 0));
  }
}

__global__ void __launch_bounds__(block_size)
    convolve(const half* in, const half* weights, const half* bias, half* out, LayerSizes sizes) {
  __shared__ Stage stages[2];
  // Blocks that run together have the same pixels, which then come from the L2 cache.
  const int blocks_across = sizes.filters / filters_per_block;
  const int first_pixel = blockIdx.x / blocks_across * pixels_per_block;
  const int first_filter = blockIdx.x % blocks_across * filters_per_block;
  const int warp_row = threadIdx.x / warp_size * pixels_per_warp;
  const int tiles = taps * sizes.channels / channels_per_tile;

  const Copier copier(in, &weights[first_filter * taps * sizes.channels], sizes, first_pixel);
  copier.start(stages[0], 0);
  WarpSums sums = {};
  for (int tile = 0; tile < tiles; ++tile) {
    wait_for_copies();
    __syncthreads();  // This stage is full, and nobody still reads the other.
    if (tile + 1 < tiles) copier.start(stages[(tile + 1) % 2], tile + 1);
    add_products(sums, stages[tile % 2], warp_row);
  }

#pragma unroll
  for (int strip = 0; strip < strips_per_warp; ++strip) {
#pragma unroll
    for (int patch = 0; patch < patches_across; ++patch) {
      store_patch(sums[strip][patch], bias, out, sizes, first_pixel + warp_row + strip * patch_side,
                  first_filter + patch * patch_side);
    }
  }
}

void conv_layer(const half* in, const half* weights, const half* bias, half* out,
                LayerSizes sizes) {
  const int pixels = sizes.images * sizes.height * sizes.width;
  const int blocks_down = (pixels + pixels_per_block - 1) / pixels_per_block;
  const int blocks = blocks_down * (sizes.filters / filters_per_block);
  convolve<<<blocks, block_size>>>(in, weights, bias, out, sizes);
  CUDA_CHECK(cudaGetLastError());
}
