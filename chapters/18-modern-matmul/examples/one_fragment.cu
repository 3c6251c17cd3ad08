// One warp loads a matrix of 16 x 16 with ldmatrix, and multiplies it by ones with mma.sync, which
// sums its rows. It does so from three layouts of a tile whose rows have 128 bytes.
//   ./workbook run chapters/18-modern-matmul/examples/one_fragment.cu --optimized --counters
#include <cuda_fp16.h>

#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int rows = 16;
constexpr int row_chunks = 8;
constexpr int cols = 64;

struct Plain {
  uint4 chunks[rows][row_chunks];
  __device__ uint4& at(int row, int chunk) { return chunks[row][chunk]; }
};

struct Padded {
  uint4 chunks[rows][row_chunks + 1];
  __device__ uint4& at(int row, int chunk) { return chunks[row][chunk]; }
};

struct Swizzled {
  uint4 chunks[rows][row_chunks];
  __device__ uint4& at(int row, int chunk) { return chunks[row][chunk ^ (row % 8)]; }
};

__device__ uint4 load_four_matrices(const uint4* row) {
  const unsigned address = __cvta_generic_to_shared(row);
  uint4 parts;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(parts.x), "=r"(parts.y), "=r"(parts.z), "=r"(parts.w)
               : "r"(address)
               : "memory");
  return parts;
}

__device__ void mma_halves(float4& sums, uint4 a, uint2 b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

template <class Layout>
__global__ void sum_rows(const uint4* matrix, float* totals) {
  __shared__ Layout tile;
  const int lane = threadIdx.x;
  for (int index = lane; index < rows * row_chunks; index += warp_size) {
    tile.at(index / row_chunks, index % row_chunks) = matrix[index];
  }
  __syncwarp();

  constexpr unsigned two_ones = 0x3c003c00;  // The bits of two halves.
  const uint4 a = load_four_matrices(&tile.at(lane % 16, lane / 16));
  float4 sums = {};
  mma_halves(sums, a, {two_ones, two_ones});
  if (lane % 4 == 0) {  // These lanes hold column 0.
    totals[lane / 4] = sums.x;
    totals[lane / 4 + 8] = sums.z;
  }
}

template <class Layout>
int wrong_totals(const half* matrix, float* totals) {
  sum_rows<Layout><<<1, warp_size>>>(reinterpret_cast<const uint4*>(matrix), totals);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  int wrong = 0;
  for (int row = 0; row < rows; ++row) {
    int expected = 0;
    for (int col = 0; col < 16; ++col) expected += row * cols + col;
    if (totals[row] != expected) ++wrong;
  }
  return wrong;
}

int main() {
  half* matrix = nullptr;
  float* totals = nullptr;
  CUDA_CHECK(cudaMallocManaged(&matrix, rows * cols * sizeof(half)));
  CUDA_CHECK(cudaMallocManaged(&totals, rows * sizeof(float)));
  for (int cell = 0; cell < rows * cols; ++cell) matrix[cell] = __float2half(cell);
  const int wrong = wrong_totals<Plain>(matrix, totals) + wrong_totals<Padded>(matrix, totals) +
                    wrong_totals<Swizzled>(matrix, totals);
  std::printf("%d totals are wrong\n", wrong);
  CUDA_CHECK(cudaFree(matrix));
  CUDA_CHECK(cudaFree(totals));
  return wrong == 0 ? 0 : 1;
}
