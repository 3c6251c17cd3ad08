// expect: race
// The next copy starts while other threads may still read the stage.
#include <cuda_pipeline.h>

__global__ void stage_through(const float* in, float* out) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  float sum = 0;
  for (int start = 0; start < 256; start += 64) {
    __pipeline_memcpy_async(&tile[t], &in[start + t], sizeof(float));  // <- here
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    sum += tile[63 - t];  // <- here
  }
  out[t] = sum;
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
