// expect: misaligned
// Rows padded by one float no longer start at multiples of 16 bytes.
#include <cuda_pipeline.h>

__global__ void stage_through(const float* in, float* out) {
  __shared__ alignas(16) float tile[64][5];
  int t = threadIdx.x;
  __pipeline_memcpy_async(tile[t], &in[4 * t], sizeof(float4));  // <- here
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[t] = tile[t][3];
}

int main() {
  float* in;
  float* out;
  cudaMalloc(&in, 256 * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  cudaMemset(in, 0, 256 * sizeof(float));
  stage_through<<<1, 64>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}
