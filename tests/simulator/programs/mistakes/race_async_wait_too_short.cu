// expect: race
// The wait leaves the newest commit in flight, and that is the one that is read.
#include <cuda_pipeline.h>

__global__ void stage_through(const float* in, float* out) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  __pipeline_memcpy_async(&tile[t], &in[t], sizeof(float));  // <- here
  __pipeline_commit();
  __pipeline_wait_prior(1);
  __syncthreads();
  out[t] = tile[t];  // <- here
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
