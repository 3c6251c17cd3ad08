// The traffic of wmma's loads and stores, one warp each, against Nsight Compute's counts.
// flags: --optimized
#include <mma.h>

using namespace nvcuda::wmma;

template <class Layout>
__device__ void square(const half* in, float* out, unsigned ldm, layout_t layout = mem_row_major) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, Layout> b;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0.0F);
  load_matrix_sync(a, in, ldm);
  load_matrix_sync(b, in + 16 * ldm, ldm);
  mma_sync(sums, a, b, sums);
  store_matrix_sync(out, sums, ldm, layout);
}

template <class Layout>
__device__ void square_in_shared(unsigned ldm, layout_t layout) {
  extern __shared__ float4 memory[];
  for (int at = threadIdx.x; at < 512; at += 32) memory[at] = {};
  __syncwarp();
  square<Layout>(reinterpret_cast<half*>(memory), reinterpret_cast<float*>(memory + 512), ldm,
                 layout);
}

__global__ void global_by_rows(const half* in, float* out) { square<row_major>(in, out, 64); }
__global__ void global_by_cols(const half* in, float* out) {
  square<col_major>(in, out, 64, mem_col_major);
}
__global__ void shared_by_rows(unsigned ldm) { square_in_shared<row_major>(ldm, mem_row_major); }
__global__ void shared_by_cols(unsigned ldm) { square_in_shared<col_major>(ldm, mem_col_major); }

int main() {
  half* in;
  float* out;
  cudaMalloc(&in, 32 * 64 * sizeof(half));
  cudaMalloc(&out, 16 * 64 * sizeof(float));
  cudaMemset(in, 0, 32 * 64 * sizeof(half));
  global_by_rows<<<1, 32>>>(in, out);
  global_by_cols<<<1, 32>>>(in, out);
  for (const unsigned ldm : {16, 24, 32, 40, 64, 72}) {
    shared_by_rows<<<1, 32, 16384>>>(ldm);
    shared_by_cols<<<1, 32, 16384>>>(ldm);
  }
  cudaFree(in);
  cudaFree(out);
}
