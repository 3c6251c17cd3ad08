// Products c = a * b of square row-major matrices whose side is a multiple of every tile size.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include "buffers.cuh"

namespace wmma = nvcuda::wmma;

constexpr int small_side = 1024;
constexpr int medium_side = 1280;
constexpr int large_side = 1536;
constexpr int tile_side = 32;
constexpr int floats_per_vector = 4;

constexpr int patch = 8;
constexpr int patch_tile = 128;
constexpr int patch_depth = 8;
constexpr int patches_per_side = patch_tile / patch;

constexpr int max_local_sums = 32;
constexpr int local_sums = 16;
constexpr int local_threads = 128;

constexpr int fixed_fragment = 16;
constexpr int wmma_tile = 64;
constexpr int fragments_per_side = wmma_tile / fixed_fragment;
constexpr int wmma_threads = fragments_per_side * warp_size;
constexpr int halves_per_vector = 8;
constexpr int wmma_pitch = wmma_tile + halves_per_vector;  // Padding spreads rows over the banks.

constexpr int async_threads = tile_side * tile_side / floats_per_vector;

// Each value loaded from global memory serves a whole row or column of the block.
extern "C" __global__ void matmul_shared_tiles(const float* a, const float* b, float* c, int side) {
  __shared__ float a_tile[tile_side][tile_side];
  __shared__ float b_tile[tile_side][tile_side];
  const int row = blockIdx.y * tile_side + threadIdx.y;
  const int col = blockIdx.x * tile_side + threadIdx.x;
  float sum = 0.0f;
  for (int start = 0; start < side; start += tile_side) {
    a_tile[threadIdx.y][threadIdx.x] = a[row * side + start + threadIdx.x];
    b_tile[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * side + col];
    __syncthreads();
    for (int step = 0; step < tile_side; ++step) {
      sum += a_tile[threadIdx.y][step] * b_tile[step][threadIdx.x];
    }
    __syncthreads();
  }
  c[row * side + col] = sum;
}

__device__ float4 load_four(const float* source) {
  return *reinterpret_cast<const float4*>(source);
}

__device__ void store_four(float* target, float4 values) {
  *reinterpret_cast<float4*>(target) = values;
}

// A thread keeps an 8x8 patch in registers, so 16 shared values feed 64 multiply-adds.
extern "C" __global__ void matmul_register_patches(const float* a, const float* b, float* c,
                                                   int side) {
  // The tile of a is transposed, so that a patch's rows are contiguous too.
  __shared__ __align__(16) float a_tile[patch_depth][patch_tile];
  __shared__ __align__(16) float b_tile[patch_depth][patch_tile];
  const int block_row = blockIdx.y * patch_tile, block_col = blockIdx.x * patch_tile;
  const int patch_row = threadIdx.x / patches_per_side * patch;
  const int patch_col = threadIdx.x % patches_per_side * patch;
  const int first_copied = threadIdx.x * floats_per_vector;
  const int a_row = first_copied / patch_depth, a_col = first_copied % patch_depth;
  const int b_row = first_copied / patch_tile, b_col = first_copied % patch_tile;
  float sums[patch][patch] = {};
  for (int start = 0; start < side; start += patch_depth) {
    const float4 from_a = load_four(&a[(block_row + a_row) * side + start + a_col]);
    a_tile[a_col][a_row] = from_a.x;
    a_tile[a_col + 1][a_row] = from_a.y;
    a_tile[a_col + 2][a_row] = from_a.z;
    a_tile[a_col + 3][a_row] = from_a.w;
    store_four(&b_tile[b_row][b_col], load_four(&b[(start + b_row) * side + block_col + b_col]));
    __syncthreads();
#pragma unroll
    for (int step = 0; step < patch_depth; ++step) {
#pragma unroll
      for (int row = 0; row < patch; ++row) {
#pragma unroll
        for (int col = 0; col < patch; ++col) {
          sums[row][col] += a_tile[step][patch_row + row] * b_tile[step][patch_col + col];
        }
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int row = 0; row < patch; ++row) {
#pragma unroll
    for (int col = 0; col < patch; col += floats_per_vector) {
      const float* four = &sums[row][col];
      store_four(&c[(block_row + patch_row + row) * side + block_col + patch_col + col],
                 make_float4(four[0], four[1], four[2], four[3]));
    }
  }
}

// The number of sums is known only at run time, so they live in local memory, not in registers.
extern "C" __global__ void matmul_local_array(const float* a, const float* b, float* c, int side,
                                              int rows_per_thread) {
  const int first_row = blockIdx.y * rows_per_thread;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  float sums[max_local_sums];
  for (int row = 0; row < rows_per_thread; ++row) sums[row] = 0.0f;
  for (int step = 0; step < side; ++step) {
    const float from_b = b[step * side + col];
    for (int row = 0; row < rows_per_thread; ++row) {
      sums[row] += a[(first_row + row) * side + step] * from_b;
    }
  }
  for (int row = 0; row < rows_per_thread; ++row) c[(first_row + row) * side + col] = sums[row];
}

__device__ void stage_half_tile(half (*tile)[wmma_pitch], const half* corner, int side) {
  for (int item = threadIdx.x * halves_per_vector; item < wmma_tile * wmma_tile;
       item += wmma_threads * halves_per_vector) {
    const int row = item / wmma_tile, col = item % wmma_tile;
    *reinterpret_cast<uint4*>(&tile[row][col]) =
        *reinterpret_cast<const uint4*>(&corner[row * side + col]);
  }
}

// Each warp computes a strip of 16 rows on the tensor cores, reusing its fragment of a.
extern "C" __global__ void matmul_wmma_staged(const half* a, const half* b, float* c, int side) {
  __shared__ __align__(32) half a_tile[wmma_tile][wmma_pitch];
  __shared__ __align__(32) half b_tile[wmma_tile][wmma_pitch];
  const int block_row = blockIdx.y * wmma_tile, block_col = blockIdx.x * wmma_tile;
  const int strip_row = threadIdx.x / warp_size * fixed_fragment;
  wmma::fragment<wmma::matrix_a, fixed_fragment, fixed_fragment, fixed_fragment, half,
                 wmma::row_major>
      from_a;
  wmma::fragment<wmma::matrix_b, fixed_fragment, fixed_fragment, fixed_fragment, half,
                 wmma::row_major>
      from_b;
  wmma::fragment<wmma::accumulator, fixed_fragment, fixed_fragment, fixed_fragment, float>
      sums[fragments_per_side];
#pragma unroll
  // NOLINTNEXTLINE(modernize-loop-convert): this is the code that was timed.
  for (int piece = 0; piece < fragments_per_side; ++piece) wmma::fill_fragment(sums[piece], 0.0f);
  for (int start = 0; start < side; start += wmma_tile) {
    stage_half_tile(a_tile, &a[block_row * side + start], side);
    stage_half_tile(b_tile, &b[start * side + block_col], side);
    __syncthreads();
#pragma unroll
    for (int step = 0; step < wmma_tile; step += fixed_fragment) {
      wmma::load_matrix_sync(from_a, &a_tile[strip_row][step], wmma_pitch);
#pragma unroll
      for (int piece = 0; piece < fragments_per_side; ++piece) {
        wmma::load_matrix_sync(from_b, &b_tile[step][piece * fixed_fragment], wmma_pitch);
        wmma::mma_sync(sums[piece], from_a, from_b, sums[piece]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int piece = 0; piece < fragments_per_side; ++piece) {
    wmma::store_matrix_sync(&c[(block_row + strip_row) * side + block_col + piece * fixed_fragment],
                            sums[piece], side, wmma::mem_row_major);
  }
}

// The next tiles arrive while the current ones are multiplied. A thread owns four columns of a row.
extern "C" __global__ void matmul_async_double_buffer(const float* a, const float* b, float* c,
                                                      int side) {
  __shared__ __align__(16) float a_tiles[2][tile_side][tile_side];
  __shared__ __align__(16) float b_tiles[2][tile_side][tile_side];
  const int tile_row = threadIdx.x * floats_per_vector / tile_side;
  const int tile_col = threadIdx.x * floats_per_vector % tile_side;
  const int row = blockIdx.y * tile_side + tile_row, col = blockIdx.x * tile_side + tile_col;
  const auto start_copies = [&](int stage, int start) {
    __pipeline_memcpy_async(&a_tiles[stage][tile_row][tile_col], &a[row * side + start + tile_col],
                            sizeof(float4));
    __pipeline_memcpy_async(&b_tiles[stage][tile_row][tile_col],
                            &b[(start + tile_row) * side + col], sizeof(float4));
    __pipeline_commit();
  };
  float4 sums = {};
  start_copies(0, 0);
  for (int start = 0, stage = 0; start < side; start += tile_side, stage = 1 - stage) {
    __pipeline_wait_prior(0);
    __syncthreads();  // This stage is now complete, and nobody still reads the other one.
    if (start + tile_side < side) start_copies(1 - stage, start + tile_side);
#pragma unroll
    for (int step = 0; step < tile_side; ++step) {
      const float from_a = a_tiles[stage][tile_row][step];
      const float4 from_b = load_four(&b_tiles[stage][step][tile_col]);
      sums.x += from_a * from_b.x;
      sums.y += from_a * from_b.y;
      sums.z += from_a * from_b.z;
      sums.w += from_a * from_b.w;
    }
  }
  store_four(&c[row * side + col], sums);
}

dim3 square_grid(int side, int tile) { return dim3(side / tile, side / tile); }

int main() {
  // The smaller products use the start of the same buffers.
  constexpr int cells = large_side * large_side;
  Buffers buffers;
  const float* a = buffers.filled<float>(cells, random_signed);
  const float* b = buffers.filled<float>(cells, random_unit);
  const half* half_a = buffers.filled<half>(cells, random_signed);
  const half* half_b = buffers.filled<half>(cells, random_unit);
  float* c = buffers.output<float>(cells);

  const dim3 local_grid(small_side / local_threads, small_side / local_sums);
  matmul_shared_tiles<<<square_grid(medium_side, tile_side), dim3(tile_side, tile_side)>>>(
      a, b, c, medium_side);
  matmul_register_patches<<<square_grid(large_side, patch_tile),
                            patches_per_side * patches_per_side>>>(a, b, c, large_side);
  matmul_local_array<<<local_grid, local_threads>>>(a, b, c, small_side, local_sums);
  matmul_wmma_staged<<<square_grid(large_side, wmma_tile), wmma_threads>>>(half_a, half_b, c,
                                                                           large_side);
  matmul_async_double_buffer<<<square_grid(medium_side, tile_side), async_threads>>>(a, b, c,
                                                                                     medium_side);
}
