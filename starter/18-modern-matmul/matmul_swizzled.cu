// Multiplies halves through a pipeline of four stages. Their slices are swizzled and not padded, so
// neither the copies nor ldmatrix meet a bank conflict.
// Task: chapters/18-modern-matmul/matmul_swizzled/task.hpp
#include "../../chapters/18-modern-matmul/copies.hpp"
#include "../../chapters/18-modern-matmul/fragments.hpp"

template <int Rows>
struct SwizzledSlice {
  static constexpr int rows = Rows;
  Chunk chunks[rows][slice_chunks];

  __device__ Chunk& at(unsigned row, unsigned chunk) {
    // TODO: give the chunk another place in its row, which depends on the row.
    return chunks[row][chunk];
  }
};

constexpr unsigned stages = 4;
using Stages = Stage<SwizzledSlice>[stages];

union Shared {
  Stages stages;
  ResultTile<half2> results;
};

// Adds the product of the bands to the sums. Afterwards the stages are free.
__device__ void add_product(Sums<float4>& sums, Stages& stage, Band a, Band b) {
  // TODO: start the first three passes. In each pass, wait for its copies alone, start the pass
  // that is three ahead, and multiply both steps with multiply_fragments<mma_halves>.
  // TODO: make sure that nothing uses the stages any more.
}

__global__ void multiply(const half* a, const half* b, half* c, int m, int n, int k) {
  Shared& shared = shared_as<Shared>();
  Sums<float4> sums = {};
  add_product(sums, shared.stages, band_of(a, m, k, first_row()), band_of(b, n, k, first_col()));
  for_each_pair(sums, [&](int row, int col, float left, float right) {
    shared.results.at(row, col) = __floats2half2_rn(left, right);
  });
  __syncthreads();
  shared.results.copy_to(c, m, n);
}

void matmul_swizzled(const half* a, const half* b, half* c, int m, int n, int k) {
  launch_with_shared<Shared>(multiply, tiles_of(m, n), a, b, c, m, n, k);
}
