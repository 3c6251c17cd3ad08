// A tiled transpose that stores whole sectors, even when the rows of `out` do not start on one.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int tile_size = 64;
constexpr int block_rows = 16;
constexpr int sector_floats = 8;
// Each column of a tile slides up by less than a sector, so the block loads that many more rows.
constexpr int loaded_rows = tile_size + sector_floats;
constexpr int row_steps = (loaded_rows + block_rows - 1) / block_rows;
constexpr int warps_across = tile_size / warp_size;

__global__ void __launch_bounds__(warp_size* block_rows)
    transpose(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  // The unused column starts each row one bank later, so a column's cells lie in 32 banks.
  __shared__ float tile[loaded_rows][tile_size + 1];
  // Consecutive blocks go down `in`, and so write neighbouring parts of the same rows of `out`.
  const int first_row = static_cast<int>(blockIdx.x) * tile_size - sector_floats;
  const int first_col = blockIdx.y * tile_size;

  // All the loads start before the first is needed.
  float loaded[row_steps][warps_across];
#pragma unroll
  for (int step = 0; step < row_steps; ++step) {
    const int tile_row = step * block_rows + threadIdx.y;
    const int row = first_row + tile_row;
#pragma unroll
    for (int part = 0; part < warps_across; ++part) {
      const int col = first_col + part * warp_size + threadIdx.x;
      const bool is_wanted = tile_row < loaded_rows && row >= 0 && row < rows && col < cols;
      loaded[step][part] = is_wanted ? in[row * cols + col] : 0;
    }
  }
#pragma unroll
  for (int step = 0; step < row_steps; ++step) {
    const int tile_row = step * block_rows + threadIdx.y;
#pragma unroll
    for (int part = 0; part < warps_across; ++part) {
      if (tile_row < loaded_rows)
        tile[tile_row][part * warp_size + threadIdx.x] = loaded[step][part];
    }
  }
  __syncthreads();

#pragma unroll
  for (int step = 0; step < tile_size / block_rows; ++step) {
    const int tile_col = step * block_rows + threadIdx.y;
    const int out_row = first_col + tile_col;
    // This row of `out` starts `slide` floats into a sector. All blocks move their parts of it back
    // by that much, so that the parts still meet, and each starts on a sector.
    const int slide = out_row * rows % sector_floats;
#pragma unroll
    for (int part = 0; part < warps_across; ++part) {
      const int tile_row = sector_floats - slide + part * warp_size + threadIdx.x;
      const int out_col = first_row + tile_row;
      if (out_row < cols && out_col >= 0 && out_col < rows) {
        out[out_row * rows + out_col] = tile[tile_row][tile_col];
      }
    }
  }
}

void transpose_fast(const float* in, float* out, int rows, int cols) {
  // The last tile must reach the last row even when it slides as far as it can.
  const int rows_to_cover = rows + sector_floats - 1;
  const dim3 grid((rows_to_cover + tile_size - 1) / tile_size, (cols + tile_size - 1) / tile_size);
  transpose<<<grid, dim3(warp_size, block_rows)>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
