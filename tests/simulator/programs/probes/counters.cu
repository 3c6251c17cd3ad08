// Access patterns whose hardware counters are recorded in counters.tsv. One launch per kernel.
// Shared arrays are volatile, so each access in the source is one instruction on the GPU.
// flags: --optimized
#include <cstdio>

__device__ int global_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" {
__global__ void copy_unit(const float* in, float* out) { out[global_id()] = in[global_id()]; }
__global__ void copy_offset1(const float* in, float* out) {
  out[global_id()] = in[global_id() + 1];
}
__global__ void copy_stride2(const float* in, float* out) {
  out[2 * global_id()] = in[2 * global_id()];
}
__global__ void copy_stride32(const float* in, float* out) {
  out[global_id()] = in[32 * global_id()];
}
__global__ void copy_broadcast(const float* in, float* out) { out[global_id()] = in[blockIdx.x]; }
__global__ void copy_float4(const float4* in, float4* out) { out[global_id()] = in[global_id()]; }
__global__ void copy_bytes(const char* in, char* out) { out[global_id()] = in[global_id()]; }
__global__ void copy_tail(const float* in, float* out, int n) {
  if (global_id() < n) out[global_id()] = in[global_id()];
}
__global__ void transpose_naive(const float* in, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[x * n + y] = in[y * n + x];
}
}

template <int Tile, int Pad>
__device__ void transpose_tile(const float* in, float* out, int n) {
  __shared__ volatile float tile[Tile][Tile + Pad];
  int x = blockIdx.x * Tile + threadIdx.x, y = blockIdx.y * Tile + threadIdx.y;
  if (x < n && y < n) tile[threadIdx.y][threadIdx.x] = in[y * n + x];
  __syncthreads();
  x = blockIdx.y * Tile + threadIdx.x, y = blockIdx.x * Tile + threadIdx.y;
  if (x < n && y < n) out[y * n + x] = tile[threadIdx.x][threadIdx.y];
}

template <class T, int Stride>
__device__ void shared_stride(const T* in, T* out) {
  __shared__ volatile T cells[64 * Stride];
  cells[threadIdx.x * Stride] = in[global_id()];
  __syncthreads();
  out[global_id()] = cells[(63 - threadIdx.x) * Stride];
}

extern "C" {
__global__ void transpose_32(const float* in, float* out, int n) {
  transpose_tile<32, 0>(in, out, n);
}
__global__ void transpose_32_padded(const float* in, float* out, int n) {
  transpose_tile<32, 1>(in, out, n);
}
__global__ void transpose_16(const float* in, float* out, int n) {
  transpose_tile<16, 0>(in, out, n);
}
__global__ void shared_float_1(const float* in, float* out) { shared_stride<float, 1>(in, out); }
__global__ void shared_float_2(const float* in, float* out) { shared_stride<float, 2>(in, out); }
__global__ void shared_float_3(const float* in, float* out) { shared_stride<float, 3>(in, out); }
__global__ void shared_double_1(const double* in, double* out) {
  shared_stride<double, 1>(in, out);
}
__global__ void shared_char_1(const char* in, char* out) { shared_stride<char, 1>(in, out); }
__global__ void reduce_strided(const float* in, float* out) {
  __shared__ volatile float sums[256];
  sums[threadIdx.x] = in[global_id()];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    unsigned i = 2 * step * threadIdx.x;
    if (i < blockDim.x) sums[i] = sums[i] + sums[i + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
}

int main() {
  const size_t bytes = 1 << 20;
  float *in, *out;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(in, 1, bytes);
  copy_unit<<<8, 128>>>(in, out);
  copy_offset1<<<8, 128>>>(in, out);
  copy_stride2<<<8, 128>>>(in, out);
  copy_stride32<<<8, 128>>>(in, out);
  copy_broadcast<<<8, 128>>>(in, out);
  copy_float4<<<8, 128>>>((float4*)in, (float4*)out);
  copy_bytes<<<8, 128>>>((char*)in, (char*)out);
  copy_tail<<<8, 128>>>(in, out, 901);
  transpose_naive<<<dim3(4, 4), dim3(16, 16)>>>(in, out, 64);
  transpose_32<<<dim3(2, 2), dim3(32, 32)>>>(in, out, 64);
  transpose_32_padded<<<dim3(2, 2), dim3(32, 32)>>>(in, out, 64);
  transpose_16<<<dim3(4, 4), dim3(16, 16)>>>(in, out, 50);
  shared_float_1<<<4, 64>>>(in, out);
  shared_float_2<<<4, 64>>>(in, out);
  shared_float_3<<<4, 64>>>(in, out);
  shared_double_1<<<4, 64>>>((double*)in, (double*)out);
  shared_char_1<<<4, 64>>>((char*)in, (char*)out);
  reduce_strided<<<4, 256>>>(in, out);
  std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
  cudaFree(in);
  cudaFree(out);
}
