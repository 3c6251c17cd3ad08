// Element-wise kernels: little arithmetic, so the way they move memory matters most.
#include <cuda_fp16.h>

#include "buffers.cuh"

constexpr int threads = 256;
constexpr int floats = 1 << 24;
constexpr int floats_per_vector = 4;
constexpr int striding_blocks = 1024;
constexpr float fixed_scale = 1.5f;
constexpr int half_pairs = 1 << 23;
constexpr int doubles = 1 << 22;
constexpr int pixels = 1 << 24;
constexpr int channels = 3;
constexpr int fixed_stride = 8;
constexpr int few_blocks = 8;
constexpr int few_blocks_floats = 1 << 21;

extern "C" __global__ void saxpy_plain(float scale, const float* x, const float* y, float* out,
                                       int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) out[index] = scale * x[index] + y[index];
}

// Wide loads keep more bytes in flight for each thread.
extern "C" __global__ void saxpy_float4_grid_stride(float scale, const float4* x, const float4* y,
                                                    float4* out, int count) {
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += stride) {
    const float4 scaled = x[index], added = y[index];
    out[index] = make_float4(scale * scaled.x + added.x, scale * scaled.y + added.y,
                             scale * scaled.z + added.z, scale * scaled.w + added.w);
  }
}

// GELU is close to x * sigmoid(1.702 x), which needs only operations that half2 has.
extern "C" __global__ void gelu_half2(const half2* values, half2* out, int count) {
  constexpr float sigmoid_slope = 1.702f;
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const half2 value = values[index];
  const half2 decay = h2exp(__float2half2_rn(-sigmoid_slope) * value);
  out[index] = value * h2rcp(__float2half2_rn(1.0f) + decay);
}

// Both the root and the division expand into many double-precision instructions.
extern "C" __global__ void cosine_from_legs_double(const double* adjacent, const double* opposite,
                                                   double* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const double x = adjacent[index], y = opposite[index];
  out[index] = x / sqrt(x * x + y * y);
}

extern "C" __global__ void rgb_to_gray(const uint8_t* rgb, uint8_t* gray, int count) {
  // The weights add up to 256, so the division is a shift.
  constexpr int red = 77, green = 150, blue = 29;
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const uint8_t* pixel = rgb + channels * index;
  gray[index] = (red * pixel[0] + green * pixel[1] + blue * pixel[2]) / (red + green + blue);
}

// Memory arrives in 32-byte sectors, so skipping seven floats in eight saves no reading.
extern "C" __global__ void take_strided(const float* values, float* out, int stride, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) out[index] = values[index * stride];
}

// Launched with too few blocks to occupy the GPU or to hide the latency of a load.
extern "C" __global__ void relu_few_blocks(const float* values, float* out, int count) {
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += stride) {
    out[index] = fmaxf(values[index], 0.0f);
  }
}

int main() {
  Buffers buffers;
  const float* x = buffers.filled<float>(floats, random_signed);
  const float* y = buffers.filled<float>(floats, random_unit);
  const half2* pairs = buffers.filled<half2>(half_pairs, [](int index) {
    return __floats2half2_rn(random_signed(2 * index), random_signed(2 * index + 1));
  });
  const double* adjacent =
      buffers.filled<double>(doubles, [](int index) { return 1.0 + random_unit(2 * index); });
  const double* opposite =
      buffers.filled<double>(doubles, [](int index) { return 1.0 + random_unit(2 * index + 1); });
  const uint8_t* rgb = buffers.filled<uint8_t>(channels * pixels, random_bits);
  float* out = buffers.output<float>(floats);
  half2* pairs_out = buffers.output<half2>(half_pairs);
  double* cosines = buffers.output<double>(doubles);
  uint8_t* gray = buffers.output<uint8_t>(pixels);

  saxpy_plain<<<floats / threads, threads>>>(fixed_scale, x, y, out, floats);
  saxpy_float4_grid_stride<<<striding_blocks, threads>>>(
      fixed_scale, reinterpret_cast<const float4*>(x), reinterpret_cast<const float4*>(y),
      reinterpret_cast<float4*>(out), floats / floats_per_vector);
  gelu_half2<<<half_pairs / threads, threads>>>(pairs, pairs_out, half_pairs);
  cosine_from_legs_double<<<doubles / threads, threads>>>(adjacent, opposite, cosines, doubles);
  rgb_to_gray<<<pixels / threads, threads>>>(rgb, gray, pixels);
  take_strided<<<floats / fixed_stride / threads, threads>>>(x, out, fixed_stride,
                                                             floats / fixed_stride);
  relu_few_blocks<<<few_blocks, threads>>>(x, out, few_blocks_floats);
}
