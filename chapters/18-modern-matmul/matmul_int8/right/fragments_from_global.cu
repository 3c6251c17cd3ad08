// A warp owns 8 x 16 cells, and loads its fragments straight from global memory. It takes the rows
// of b in such an order that each lane ends up with four neighbouring sums.
#include <cuda_fp16.h>

#include <cstdint>

struct alignas(8) Quad {
  half cells[4];
};

__device__ int four_bytes(const std::int8_t* matrix, int rows, int k, int row, int step) {
  return row < rows ? *reinterpret_cast<const int*>(&matrix[row * k + step]) : 0;
}

__global__ void product(const std::int8_t* a, const float* a_scales, const std::int8_t* b,
                        const float* b_scales, half* c, int m, int n, int k) {
  const int group = threadIdx.x / 4;
  const int row = blockIdx.y * 8 + group;
  const int row_of_b = blockIdx.x * 16 + group / 2 * 4 + group % 2;
  int sums[4] = {};
  for (int step = threadIdx.x % 4 * 4; step < k; step += 16) {
    const int from_a = four_bytes(a, m, k, row, step);
    for (int pair = 0; pair < 4; pair += 2) {
      asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                   : "+r"(sums[pair]), "+r"(sums[pair + 1])
                   : "r"(from_a), "r"(four_bytes(b, n, k, row_of_b + pair, step)));
    }
  }
  const int col = blockIdx.x * 16 + threadIdx.x % 4 * 4;
  if (row >= m || col >= n) return;
  Quad quad;
  for (int cell = 0; cell < 4; ++cell) {
    quad.cells[cell] = __float2half(sums[cell] * b_scales[col + cell] * a_scales[row]);
  }
  *reinterpret_cast<Quad*>(&c[row * n + col]) = quad;
}

void matmul_int8(const std::int8_t* a, const float* a_scales, const std::int8_t* b,
                 const float* b_scales, half* c, int m, int n, int k) {
  product<<<dim3((n + 15) / 16, (m + 7) / 8), 32>>>(a, a_scales, b, b_scales, c, m, n, k);
}
