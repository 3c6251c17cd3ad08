// expect: race
// Each thread waits for its own copy after the barrier, and then reads another's.
#include <cuda_pipeline.h>

__global__ void stage_through(const float* in, float* out) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  __pipeline_memcpy_async(&tile[t], &in[t], sizeof(float));  // <- here
  __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  if (t >= 32) out[t] = tile[t - 32];  // <- here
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
