// Histograms: the cost depends on where the atomics land and how often they collide.
#include "buffers.cuh"

constexpr int threads = 256;
constexpr int few_bins = 256;
constexpr int many_bins = 65536;
constexpr int all_keys = 1 << 24;
constexpr int strided_keys = 1 << 26;    // More, because private bins are fast.
constexpr int contended_keys = 1 << 22;  // Fewer, because colliding global atomics are slow.
constexpr int all_skewed_keys = 1 << 21;
constexpr int striding_blocks = 1024;

extern "C" __global__ void histogram_global_few_bins(const uint8_t* keys, int* bins, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) atomicAdd(&bins[keys[index]], 1);
}

extern "C" __global__ void histogram_global_many_bins(const uint16_t* keys, int* bins, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) atomicAdd(&bins[keys[index]], 1);
}

// The same code as above: only the data differs, with most keys in the first few bins.
extern "C" __global__ void histogram_global_skewed(const uint16_t* keys, int* bins, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) atomicAdd(&bins[keys[index]], 1);
}

template <typename T>
__device__ void clear_private_bins(T* private_bins) {
  for (int bin = threadIdx.x; bin < few_bins; bin += blockDim.x) private_bins[bin] = 0;
  __syncthreads();
}

template <typename T>
__device__ void merge_private_bins(const T* private_bins, T* bins) {
  __syncthreads();
  for (int bin = threadIdx.x; bin < few_bins; bin += blockDim.x) {
    if (private_bins[bin] != 0) atomicAdd(&bins[bin], private_bins[bin]);
  }
}

// With one key per thread, merging the bins costs about as much as filling them.
extern "C" __global__ void histogram_private(const uint8_t* keys, int* bins, int count) {
  __shared__ int private_bins[few_bins];
  clear_private_bins(private_bins);
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) atomicAdd(&private_bins[keys[index]], 1);
  merge_private_bins(private_bins, bins);
}

// Fewer blocks, each with many keys, make the merge rare.
extern "C" __global__ void histogram_private_grid_stride(const uint8_t* keys, int* bins,
                                                         int count) {
  __shared__ int private_bins[few_bins];
  clear_private_bins(private_bins);
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += stride) {
    atomicAdd(&private_bins[keys[index]], 1);
  }
  merge_private_bins(private_bins, bins);
}

// A float atomic in shared memory is a compare-and-swap loop, so a collision means a retry.
extern "C" __global__ void histogram_private_float(const uint8_t* keys, const float* weights,
                                                   float* bins, int count) {
  __shared__ float private_bins[few_bins];
  clear_private_bins(private_bins);
  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += stride) {
    atomicAdd(&private_bins[keys[index]], weights[index]);
  }
  merge_private_bins(private_bins, bins);
}

int main() {
  Buffers buffers;
  const uint8_t* byte_keys = buffers.filled<uint8_t>(strided_keys, random_bits);
  const uint16_t* wide_keys = buffers.filled<uint16_t>(all_keys, random_bits);
  const uint16_t* skewed_keys = buffers.filled<uint16_t>(all_skewed_keys, [](int index) {
    // Key k turns up with a frequency near 1 / k^2, so half the keys are zero.
    return many_bins / (random_bits(index) % many_bins + 1) - 1;
  });
  const float* weights = buffers.filled<float>(all_keys, random_unit);

  histogram_global_few_bins<<<contended_keys / threads, threads>>>(
      byte_keys, buffers.zeros<int>(few_bins), contended_keys);
  histogram_global_many_bins<<<all_keys / threads, threads>>>(
      wide_keys, buffers.zeros<int>(many_bins), all_keys);
  histogram_global_skewed<<<all_skewed_keys / threads, threads>>>(
      skewed_keys, buffers.zeros<int>(many_bins), all_skewed_keys);
  histogram_private<<<all_keys / threads, threads>>>(byte_keys, buffers.zeros<int>(few_bins),
                                                     all_keys);
  histogram_private_grid_stride<<<striding_blocks, threads>>>(
      byte_keys, buffers.zeros<int>(few_bins), strided_keys);
  histogram_private_float<<<striding_blocks, threads>>>(byte_keys, weights,
                                                        buffers.zeros<float>(few_bins), all_keys);
}
