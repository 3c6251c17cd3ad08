// Stencils: each output is a weighted sum of the inputs around it.
#include "buffers.cuh"

constexpr int threads = 256;
constexpr int samples = 1 << 24;
constexpr int taps = 33;
constexpr int fixed_side = 4096;
constexpr int tile_cols = 32;
constexpr int tile_rows = 8;
constexpr int blur_radius = 2;
constexpr int blur_area = (2 * blur_radius + 1) * (2 * blur_radius + 1);
constexpr int cube_side = 256;

__constant__ float constant_weights[taps];

// The signal has taps - 1 extra samples, so the convolutions need no edge case.
extern "C" __global__ void convolve_global_weights(const float* signal, const float* weights,
                                                   float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  float sum = 0.0f;
  for (int tap = 0; tap < taps; ++tap) sum += weights[tap] * signal[index + tap];
  out[index] = sum;
}

// All lanes want the same weight at once, which is what constant memory is made for.
extern "C" __global__ void convolve_constant_weights(const float* signal, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  float sum = 0.0f;
  for (int tap = 0; tap < taps; ++tap) sum += constant_weights[tap] * signal[index + tap];
  out[index] = sum;
}

__device__ float cell_or_zero(const float* grid, int row, int col, int side) {
  const bool inside = row >= 0 && row < side && col >= 0 && col < side;
  return inside ? grid[row * side + col] : 0.0f;
}

extern "C" __global__ void five_point_naive(const float* grid, float* out, int side) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= side || col >= side) return;
  out[row * side + col] = cell_or_zero(grid, row - 1, col, side) +
                          cell_or_zero(grid, row + 1, col, side) +
                          cell_or_zero(grid, row, col - 1, side) +
                          cell_or_zero(grid, row, col + 1, side) - 4.0f * grid[row * side + col];
}

// The tile has a one-cell halo, so each neighbor comes from shared memory. Tiles divide the side.
extern "C" __global__ void five_point_shared_tile(const float* grid, float* out, int side) {
  __shared__ float tile[tile_rows + 2][tile_cols + 2];
  const int row = blockIdx.y * tile_rows + threadIdx.y;
  const int col = blockIdx.x * tile_cols + threadIdx.x;
  const int tile_row = threadIdx.y + 1;
  const int tile_col = threadIdx.x + 1;
  tile[tile_row][tile_col] = grid[row * side + col];
  if (tile_row == 1) tile[0][tile_col] = cell_or_zero(grid, row - 1, col, side);
  if (tile_row == tile_rows) tile[tile_row + 1][tile_col] = cell_or_zero(grid, row + 1, col, side);
  if (tile_col == 1) tile[tile_row][0] = cell_or_zero(grid, row, col - 1, side);
  if (tile_col == tile_cols) tile[tile_row][tile_col + 1] = cell_or_zero(grid, row, col + 1, side);
  __syncthreads();
  out[row * side + col] = tile[tile_row - 1][tile_col] + tile[tile_row + 1][tile_col] +
                          tile[tile_row][tile_col - 1] + tile[tile_row][tile_col + 1] -
                          4.0f * tile[tile_row][tile_col];
}

// Clamping repeats the edge pixels, so the border does not darken.
extern "C" __global__ void blur_bytes(const uint8_t* image, uint8_t* out, int side) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= side || col >= side) return;
  int sum = 0;
  for (int row_offset = -blur_radius; row_offset <= blur_radius; ++row_offset) {
    for (int col_offset = -blur_radius; col_offset <= blur_radius; ++col_offset) {
      const int source_row = min(max(row + row_offset, 0), side - 1);
      const int source_col = min(max(col + col_offset, 0), side - 1);
      sum += image[source_row * side + source_col];
    }
  }
  out[row * side + col] = sum / blur_area;
}

// Only interior cells have all six neighbors.
extern "C" __global__ void seven_point_3d(const float* cube, float* out, int side) {
  const int layer = blockIdx.z;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (min(layer, min(row, col)) < 1 || max(layer, max(row, col)) >= side - 1) return;
  const int plane = side * side;
  const int cell = layer * plane + row * side + col;
  out[cell] = cube[cell - 1] + cube[cell + 1] + cube[cell - side] + cube[cell + side] +
              cube[cell - plane] + cube[cell + plane] - 6.0f * cube[cell];
}

int main() {
  Buffers buffers;
  const float* signal = buffers.filled<float>(samples + taps - 1, random_signed);
  const float* weights = buffers.filled<float>(taps, random_unit);
  const float* grid = buffers.filled<float>(fixed_side * fixed_side, random_unit);
  const uint8_t* image = buffers.filled<uint8_t>(fixed_side * fixed_side, random_bits);
  const float* cube = buffers.filled<float>(cube_side * cube_side * cube_side, random_unit);
  float* signal_out = buffers.output<float>(samples);
  float* grid_out = buffers.output<float>(fixed_side * fixed_side);
  uint8_t* image_out = buffers.output<uint8_t>(fixed_side * fixed_side);
  float* cube_out = buffers.output<float>(cube_side * cube_side * cube_side);
  float host_weights[taps];
  for (int tap = 0; tap < taps; ++tap) host_weights[tap] = random_unit(tap);
  check_cuda(cudaMemcpyToSymbol(constant_weights, host_weights, sizeof(host_weights)));

  const dim3 tile(tile_cols, tile_rows);
  const dim3 square_tiles(fixed_side / tile_cols, fixed_side / tile_rows);
  const dim3 cube_tiles(cube_side / tile_cols, cube_side / tile_rows, cube_side);
  convolve_global_weights<<<samples / threads, threads>>>(signal, weights, signal_out, samples);
  convolve_constant_weights<<<samples / threads, threads>>>(signal, signal_out, samples);
  five_point_naive<<<square_tiles, tile>>>(grid, grid_out, fixed_side);
  five_point_shared_tile<<<square_tiles, tile>>>(grid, grid_out, fixed_side);
  blur_bytes<<<square_tiles, tile>>>(image, image_out, fixed_side);
  seven_point_3d<<<cube_tiles, tile>>>(cube, cube_out, cube_side);
}
