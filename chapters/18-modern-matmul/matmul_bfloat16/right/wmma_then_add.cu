// A block is one warp with one wmma fragment. The old cell is added last, in float.
#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;

constexpr int side = 16;

__device__ void fetch(uint4* tile, const nv_bfloat16* matrix, int rows, int k, int top, int done) {
  const int row = top + threadIdx.x / 2;
  const int col = done + threadIdx.x % 2 * 8;
  const bool is_inside = row < rows && col < k;
  tile[threadIdx.x] = is_inside ? *reinterpret_cast<const uint4*>(&matrix[row * k + col]) : uint4{};
}

__global__ void update(const nv_bfloat16* a, const nv_bfloat16* b, nv_bfloat16* c, int m, int n,
                       int k) {
  __shared__ alignas(32) uint4 tiles[2][32];
  __shared__ alignas(32) float results[side][side];
  const int top = blockIdx.y * side;
  const int left = blockIdx.x * side;
  fragment<matrix_a, side, side, side, nv_bfloat16, row_major> from_a;
  fragment<matrix_b, side, side, side, nv_bfloat16, col_major> from_b;
  fragment<accumulator, side, side, side, float> sums;
  fill_fragment(sums, 0.0F);
  for (int done = 0; done < k; done += side) {
    fetch(tiles[0], a, m, k, top, done);
    fetch(tiles[1], b, n, k, left, done);
    __syncwarp();
    load_matrix_sync(from_a, reinterpret_cast<nv_bfloat16*>(tiles[0]), side);
    load_matrix_sync(from_b, reinterpret_cast<nv_bfloat16*>(tiles[1]), side);
    mma_sync(sums, from_a, from_b, sums);
    __syncwarp();
  }
  store_matrix_sync(results[0], sums, side, mem_row_major);
  __syncwarp();
  const int col = threadIdx.x % side;
  for (int row = threadIdx.x / side; row < side && top + row < m && left + col < n; row += 2) {
    nv_bfloat16& cell = c[(top + row) * n + left + col];
    cell = __float2bfloat16(__bfloat162float(cell) + results[row][col]);
  }
}

void matmul_bfloat16(const nv_bfloat16* a, const nv_bfloat16* b, nv_bfloat16* c, int m, int n,
                     int k) {
  update<<<dim3((n + side - 1) / side, (m + side - 1) / side), 32>>>(a, b, c, m, n, k);
}
