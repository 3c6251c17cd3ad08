// Ways to use wmma that are right, though they come close to mistakes.
// also: --optimized
#include <mma.h>

#include "expect.cuh"

using namespace nvcuda;

constexpr int side = 16;
using Left = wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major>;
using Right = wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;

// c = 2 a b + c for 32 x 32 matrices in global memory. The block has a warp too many.
__global__ void scaled_product(const half* a, const half* b, float* c) {
  const int warp = threadIdx.x / 32;
  if (warp >= 4) return;
  const int row = warp / 2 * side;
  const int col = warp % 2 * side;
  Sums sums;
  wmma::fill_fragment(sums, 0.0F);
  for (int k = 0; k < 32; k += side) {
    Left left;
    Right right;
    wmma::load_matrix_sync(left, a + row * 32 + k, 32);
    wmma::load_matrix_sync(right, b + k * 32 + col, 32);
    wmma::mma_sync(sums, left, right, sums);
  }
  Sums old;
  wmma::load_matrix_sync(old, c + row * 32 + col, 32, wmma::mem_row_major);
  for (int at = 0; at < old.num_elements; at++) old.x[at] += 2 * sums.x[at];
  wmma::store_matrix_sync(c + row * 32 + col, old, 32, wmma::mem_row_major);
}

// Only 5 rows of a and 7 columns of b are ever set, and only that corner of the product is used.
// The bias is one row, which a stride of 0 repeats. Lanes part and join again before the calls.
__global__ void corner(const half* a, const half* b, const float* bias, float* c) {
  constexpr int padded = side + 8;
  __shared__ alignas(32) half tile_a[side][padded];
  __shared__ alignas(32) half tile_b[side][padded];
  __shared__ alignas(32) float tile_c[side][side];
  const int lane = threadIdx.x;
  for (int at = lane; at < 5 * side; at += 32)
    tile_a[at / side][at % side] = a[at / side * 32 + at % side];
  for (int at = lane; at < 7 * side; at += 32) tile_b[at / 7][at % 7] = b[at / 7 * 32 + at % 7];
  __syncwarp();
  Left left;
  Right right;
  Sums sums;
  wmma::load_matrix_sync(left, tile_a[0], padded);
  wmma::load_matrix_sync(right, tile_b[0], padded);
  wmma::load_matrix_sync(sums, bias, 0, wmma::mem_row_major);
  wmma::mma_sync(sums, left, right, sums);
  wmma::store_matrix_sync(tile_c[0], sums, side, wmma::mem_row_major);
  __syncwarp();
  for (int at = lane; at < 5 * 7; at += 32) c[at] = tile_c[at / 7][at % 7];
}

int main() {
  const auto left = [](int at) { return static_cast<float>(scattered(at) % 17 - 8); };
  const auto right = [](int at) { return static_cast<float>(scattered(at + 5000) % 13 - 6); };
  const auto dot = [&](int row, int col, int length) {
    float sum = 0;
    for (int k = 0; k < length; k++) sum += left(row * 32 + k) * right(k * 32 + col);
    return sum;
  };
  const Array<half> a(32 * 32, left);
  const Array<half> b(32 * 32, right);
  const Array<float> c(32 * 32, scattered);
  const Array<float> bias(side, scattered);
  const Array<float> small(5 * 7);
  scaled_product<<<1, 160>>>(a, b, c);
  corner<<<1, 32>>>(a, b, bias, small);
  wait_for_kernels();
  for (int at = 0; at < 32 * 32; at++)
    EXPECT(c[at] == 2 * dot(at / 32, at % 32, 32) + scattered(at));
  for (int at = 0; at < 5 * 7; at++)
    EXPECT(small[at] == dot(at / 7, at % 7, side) + scattered(at % 7));
  return verdict();
}
