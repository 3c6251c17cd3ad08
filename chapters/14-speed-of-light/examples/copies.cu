// Three ways to copy 4,096 floats. Predict the requests and the sectors of each.
//   ./workbook run chapters/14-speed-of-light/examples/copies.cu --optimized --counters
#include "../../cuda_check.hpp"

constexpr int n = 4096;
constexpr int block_size = 256;

__global__ void copy_floats(const float* in, float* out) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = in[index];
}

__global__ void copy_quads(const float* in, float* out) {
  const int quad = blockIdx.x * blockDim.x + threadIdx.x;
  reinterpret_cast<float4*>(out)[quad] = reinterpret_cast<const float4*>(in)[quad];
}

int main() {
  float* in = nullptr;
  float* out = nullptr;
  CUDA_CHECK(cudaMalloc(&in, n * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&out, (n + 1) * sizeof(float)));
  CUDA_CHECK(cudaMemset(in, 0, n * sizeof(float)));

  copy_floats<<<n / block_size, block_size>>>(in, out);
  copy_quads<<<n / 4 / block_size, block_size>>>(in, out);
  copy_floats<<<n / block_size, block_size>>>(in, out + 1);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  CUDA_CHECK(cudaFree(in));
  CUDA_CHECK(cudaFree(out));
}
