// A block is one warp, with a tile of 32 x 16 and the instruction of half the depth. Neighbouring
// lanes trade pairs, so that they store whole sectors with no help from shared memory.
#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>

constexpr int rows = 32;
constexpr int cols = 16;
constexpr int chunks = 4;
using Slices = uint4[rows + cols][chunks];  // The rows of a, and then those of b.

__device__ void fetch(Slices& slices, const half* a, const half* b, int m, int n, int k, int done) {
  const int chunk = threadIdx.x % chunks;
  const int step = done + 8 * chunk;
  for (int slot = threadIdx.x / chunks; slot < rows + cols; slot += 32 / chunks) {
    const bool is_a = slot < rows;
    const int row = is_a ? blockIdx.y * rows + slot : blockIdx.x * cols + slot - rows;
    if (row < (is_a ? m : n) && step < k) {
      __pipeline_memcpy_async(&slices[slot][chunk], (is_a ? a : b) + row * k + step, 16);
    } else {
      slices[slot][chunk] = {};
    }
  }
  __pipeline_commit();
}

__device__ uint2 sixteen_rows(Slices& slices, int top, int chunk) {
  const unsigned address = __cvta_generic_to_shared(&slices[top + threadIdx.x % 16][chunk]);
  uint2 parts;
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
               : "=r"(parts.x), "=r"(parts.y)
               : "r"(address)
               : "memory");
  return parts;
}

__device__ void mma(float (&sums)[4], uint2 a, unsigned b) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
      "{%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a.x), "r"(a.y), "r"(b));
}

__device__ unsigned packed(const float* pair) {
  const unsigned high = __half_as_ushort(__float2half(pair[1]));
  return high << 16 | __half_as_ushort(__float2half(pair[0]));
}

__global__ void product(const half* a, const half* b, half* c, int m, int n, int k) {
  __shared__ Slices slices[2];
  float sums[2][2][4] = {};
  fetch(slices[0], a, b, m, n, k, 0);
  for (int done = 0, now = 0; done < k; done += 8 * chunks, now ^= 1) {
    __pipeline_wait_prior(0);
    __syncwarp();
    fetch(slices[now ^ 1], a, b, m, n, k, done + 8 * chunks);
    for (int chunk = 0; chunk < chunks; ++chunk) {
      const uint2 from_b = sixteen_rows(slices[now], rows, chunk);
      for (int down = 0; down < 2; ++down) {
        const uint2 from_a = sixteen_rows(slices[now], 16 * down, chunk);
        mma(sums[down][0], from_a, from_b.x);
        mma(sums[down][1], from_a, from_b.y);
      }
    }
  }
  const int lane = threadIdx.x;
  const bool is_odd = lane % 2 == 1;
  const int col = blockIdx.x * cols + lane % 2 * 8 + lane % 4 / 2 * 4;
  for (int eighth = 0; eighth < rows / 8; ++eighth) {
    const unsigned left = packed(&sums[eighth / 2][0][eighth % 2 * 2]);
    const unsigned right = packed(&sums[eighth / 2][1][eighth % 2 * 2]);
    const unsigned got = __shfl_xor_sync(0xffffffff, is_odd ? left : right, 1);
    const int row = blockIdx.y * rows + eighth * 8 + lane / 4;
    if (row >= m || col >= n) continue;
    *reinterpret_cast<uint2*>(&c[row * n + col]) = is_odd ? uint2{got, right} : uint2{left, got};
  }
}

void matmul_mma(const half* a, const half* b, half* c, int m, int n, int k) {
  product<<<dim3((n + cols - 1) / cols, (m + rows - 1) / rows), 32>>>(a, b, c, m, n, k);
}
