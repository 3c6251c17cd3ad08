// A matrix product in which nearly every instruction is a multiply-add. A block computes a tile of
// c, a warp a part of that, and a thread keeps its own cells in registers.
#include <cstddef>

#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int quad_size = 4;

constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int slice_depth = 8;
constexpr int thread_rows = 8;
constexpr int thread_cols = 16;
// Neighbouring lanes then ask for the same quad of b, which shared memory serves at half the cost.
constexpr int lanes_down = 2;
constexpr int lanes_across = warp_size / lanes_down;
constexpr int warp_rows = lanes_down * thread_rows;
constexpr int warp_cols = lanes_across * thread_cols;
constexpr int warps_across = tile_cols / warp_cols;
constexpr int block_size = tile_rows / warp_rows * warps_across * warp_size;

template <class Cell>
struct Matrix {
  Cell* cells;
  int rows;
  int cols;
};

struct Place {
  int row;
  int col;
};

// Where a thread's next loads from a matrix start. Moving it on takes one addition, where working
// an address out afresh takes several instructions.
struct Cursor {
  const float* cell;
  int pitch;
  int rows_left;
  int cols_left;

  __device__ Cursor moved(int rows, int cols) const {
    return {cell + rows * pitch + cols, pitch, rows_left - rows, cols_left - cols};
  }
};

__device__ Cursor cursor_at(Matrix<const float> matrix, int row, int col) {
  const float* cell = matrix.cells + static_cast<std::size_t>(row) * matrix.cols + col;
  return {cell, matrix.cols, matrix.rows - row, matrix.cols - col};
}

// The columns of a and the rows of b that a block works on between two barriers.
struct alignas(16) Slice {
  // Transposed, so that a thread reads four rows with one load. The padding spreads the stores
  // that transpose it over all banks.
  float a[slice_depth][tile_rows + quad_size];
  float b[slice_depth][tile_cols];
};

// One thread's share of a slice, on its way from global to shared memory.
constexpr int a_quads = tile_rows * slice_depth / quad_size / block_size;
constexpr int b_quads = tile_cols * slice_depth / quad_size / block_size;
struct Share {
  float4 a[a_quads];
  float4 b[b_quads];
};

// The values that a thread multiplies at one depth.
struct Factors {
  float a[thread_rows];
  float b[thread_cols];
};

// Whole tiles need no guards, and their rows are aligned. Otherwise cells outside count as 0.
template <bool whole_tiles>
__device__ float4 load_quad(Cursor cursor) {
  const float* first = cursor.cell;
  if (whole_tiles) return *reinterpret_cast<const float4*>(first);
  const int inside = cursor.rows_left > 0 ? cursor.cols_left : 0;
  return make_float4(inside > 0 ? first[0] : 0, inside > 1 ? first[1] : 0,
                     inside > 2 ? first[2] : 0, inside > 3 ? first[3] : 0);
}

template <bool whole_tiles>
__device__ void store_quad(Matrix<float> matrix, int row, int col, const float* values) {
  float* first = matrix.cells + static_cast<std::size_t>(row) * matrix.cols + col;
  if (whole_tiles) {
    // A quad is stored from four adjacent registers. Adding 0 fills those here, and leaves the
    // compiler free to keep each sum in the register bank that suits the multiply-adds.
    *reinterpret_cast<float4*>(first) =
        make_float4(values[0] + 0.0F, values[1] + 0.0F, values[2] + 0.0F, values[3] + 0.0F);
  } else if (row < matrix.rows) {
#pragma unroll
    for (int cell = 0; cell < quad_size; ++cell) {
      if (col + cell < matrix.cols) first[cell] = values[cell];
    }
  }
}

// Where the thread's quad number `quad` lies, when the block covers rows of `width` floats.
__device__ Place quad_place(int quad, int width) {
  const unsigned quads_across = width / quad_size;
  const int row = threadIdx.x / quads_across + quad * (block_size / quads_across);
  const int col = threadIdx.x % quads_across * quad_size;
  return {row, col};
}

// Starts the loads of a slice, and moves both cursors on to the next.
template <bool whole_tiles>
__device__ void fetch(Share& share, Cursor& a, Cursor& b) {
#pragma unroll
  for (int quad = 0; quad < a_quads; ++quad) {
    share.a[quad] = load_quad<whole_tiles>(a.moved(quad * tile_rows / a_quads, 0));
  }
#pragma unroll
  for (int quad = 0; quad < b_quads; ++quad) {
    share.b[quad] = load_quad<whole_tiles>(b.moved(quad * slice_depth / b_quads, 0));
  }
  a = a.moved(0, slice_depth);
  b = b.moved(slice_depth, 0);
}

__device__ void deposit(const Share& share, Slice& slice) {
#pragma unroll
  for (int quad = 0; quad < a_quads; ++quad) {
    const Place place = quad_place(quad, slice_depth);
    slice.a[place.col][place.row] = share.a[quad].x;
    slice.a[place.col + 1][place.row] = share.a[quad].y;
    slice.a[place.col + 2][place.row] = share.a[quad].z;
    slice.a[place.col + 3][place.row] = share.a[quad].w;
  }
#pragma unroll
  for (int quad = 0; quad < b_quads; ++quad) {
    const Place place = quad_place(quad, tile_cols);
    *reinterpret_cast<float4*>(&slice.b[place.row][place.col]) = share.b[quad];
  }
}

// A thread's rows, and its columns, come in quads that take turns with those of the other `lanes`.
// Each load of a warp then covers adjacent words, and has no bank conflict.
template <int count>
__device__ void read_quads(float (&values)[count], const float* first, int lanes) {
#pragma unroll
  for (int index = 0; index < count; index += quad_size) {
    const float4 quad = *reinterpret_cast<const float4*>(first + index * lanes);
    values[index] = quad.x;
    values[index + 1] = quad.y;
    values[index + 2] = quad.z;
    values[index + 3] = quad.w;
  }
}

__device__ void read_factors(Factors& factors, const Slice& slice, int depth, Place own) {
  read_quads(factors.a, &slice.a[depth][own.row], lanes_down);
  read_quads(factors.b, &slice.b[depth][own.col], lanes_across);
}

// Down one column and up the next, so that each multiply-add shares a factor with the one before.
__device__ void add_products(float (&sums)[thread_rows][thread_cols], const Factors& factors) {
#pragma unroll
  for (int col = 0; col < thread_cols; ++col) {
#pragma unroll
    for (int step = 0; step < thread_rows; ++step) {
      const int row = col % 2 == 0 ? step : thread_rows - 1 - step;
      sums[row][col] += factors.a[row] * factors.b[col];
    }
  }
}

// One block is enough for a multiprocessor, so each thread may have all 255 registers.
template <bool whole_tiles>
__global__ void __launch_bounds__(block_size, 1)
    multiply(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const Place tile{static_cast<int>(blockIdx.y * tile_rows),
                   static_cast<int>(blockIdx.x * tile_cols)};
  const Place own{warp / warps_across * warp_rows + lane % lanes_down * quad_size,
                  warp % warps_across * warp_cols + lane / lanes_down * quad_size};

  const Place in_a = quad_place(0, slice_depth);
  const Place in_b = quad_place(0, tile_cols);
  Cursor next_a = cursor_at(a, tile.row + in_a.row, in_a.col);
  Cursor next_b = cursor_at(b, in_b.row, tile.col + in_b.col);

  // Slow warps still read one slice while fast ones fill the other, so one barrier is enough.
  __shared__ Slice slices[2];
  int current = 0;
  int fetched_depth = 0;
  Share share;
  const auto turn_to_next_slice = [&] {
    current = 1 - current;
    deposit(share, slices[current]);
    // These loads have a whole slice's multiply-adds in which to arrive. They stand before the
    // barrier because the compiler would otherwise move them down to their use.
    fetched_depth += slice_depth;
    if (fetched_depth < a.cols) fetch<whole_tiles>(share, next_a, next_b);
    __syncthreads();
  };
  fetch<whole_tiles>(share, next_a, next_b);
  turn_to_next_slice();

  // The factors are read one depth ahead too. The last that are read are never used.
  float sums[thread_rows][thread_cols] = {};
  Factors factors[2];
  read_factors(factors[0], slices[current], 0, own);
  for (int first_depth = 0; first_depth < a.cols; first_depth += slice_depth) {
#pragma unroll
    for (int depth = 0; depth < slice_depth; ++depth) {
      if (depth == slice_depth - 1) turn_to_next_slice();
      read_factors(factors[(depth + 1) % 2], slices[current], (depth + 1) % slice_depth, own);
      add_products(sums, factors[depth % 2]);
    }
  }

#pragma unroll
  for (int row = 0; row < thread_rows; ++row) {
    const int quad_row = tile.row + own.row + row / quad_size * quad_size * lanes_down;
#pragma unroll
    for (int col = 0; col < thread_cols; col += quad_size) {
      store_quad<whole_tiles>(c, quad_row + row % quad_size,
                              tile.col + own.col + col * lanes_across, &sums[row][col]);
    }
  }
}

void matmul_fast(const float* a, const float* b, float* c, int m, int n, int k) {
  const bool whole_tiles = m % tile_rows == 0 && n % tile_cols == 0 && k % slice_depth == 0;
  const auto kernel = whole_tiles ? multiply<true> : multiply<false>;
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  kernel<<<grid, block_size>>>({a, m, k}, {b, k, n}, {c, m, n});
  CUDA_CHECK(cudaGetLastError());
}
