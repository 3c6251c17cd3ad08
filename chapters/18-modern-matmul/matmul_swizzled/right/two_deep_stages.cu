// Two stages whose rows have eight chunks, rotated and not XORed. Rows past the edge repeat the
// last one.
#include "../../../../solutions/18-modern-matmul/copies.hpp"
#include "../../../../solutions/18-modern-matmul/fragments.hpp"

constexpr int deep = 8;

template <int Rows>
struct RotatedSlice {
  Chunk chunks[Rows * deep];

  __device__ Chunk& at(int row, int chunk) { return chunks[row * deep + (chunk + row) % deep]; }

  __device__ void fetch(Band band, int done) {
    for (int index = threadIdx.x; index < Rows * deep; index += block_size) {
      const int row = index / deep;
      const int col = done + index % deep;
      const Chunk* from = band.chunks + min(row, band.rows - 1) * band.stride + col;
      start_copy(&at(row, index % deep), from, col < band.length);
    }
  }
};

using Both = Stage<RotatedSlice>[2];

__global__ void product(const half* a, const half* b, half* c, int m, int n, int k) {
  Both& both = shared_as<Both>();
  Sums<float4> sums = {};
  for (int done = 0, next = 0; done < k / 8 + deep; done += deep, next ^= 1) {
    if (done < k / 8) {
      both[next].a.fetch(band_of(a, m, k, first_row()), done);
      both[next].b.fetch(band_of(b, n, k, first_col()), done);
    }
    __pipeline_commit();
    for (int step = 0; done > 0 && step < deep / step_chunks; ++step) {
      multiply_fragments<mma_halves>(sums, load_fragments(both[next ^ 1], step));
    }
    __pipeline_wait_prior(0);
    __syncthreads();
  }
  auto& results = shared_as<ResultTile<half2>>();
  for_each_pair(sums, [&](int row, int col, float left, float right) {
    results.at(row, col) = __floats2half2_rn(left, right);
  });
  __syncthreads();
  results.copy_to(c, m, n);
}

void matmul_swizzled(const half* a, const half* b, half* c, int m, int n, int k) {
  launch_with_shared<Both>(product, tiles_of(m, n), a, b, c, m, n, k);
}
