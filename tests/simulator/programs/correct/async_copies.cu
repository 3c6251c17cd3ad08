// Asynchronous copies, through <cuda_pipeline.h> and as PTX.
// also: --optimized
#include <cuda_pipeline.h>

#include "expect.cuh"

constexpr int threads = 64;
constexpr int tiles = 7;
constexpr int int_bytes = 4;

// Adds up reversed tiles, with all but one stage in flight.
template <class Piece, int Stages>
__global__ void staged_sum(const int* in, int* out) {
  constexpr int width = sizeof(Piece) / int_bytes;
  constexpr int tile_size = threads * width;
  __shared__ alignas(16) int stage[Stages][tile_size];
  const int mine = threadIdx.x * width;
  const auto fetch = [&](int tile) {
    if (tile < tiles) {
      __pipeline_memcpy_async(&stage[tile % Stages][mine], &in[tile * tile_size + mine],
                              sizeof(Piece));
    }
    __pipeline_commit();
  };
  for (int tile = 0; tile < Stages - 1; tile++) fetch(tile);
  int sum = 0;
  for (int tile = 0; tile < tiles; tile++) {
    __pipeline_wait_prior(Stages - 2);
    __syncthreads();
    fetch(tile + Stages - 1);
    sum += stage[tile % Stages][tile_size - 1 - mine];
  }
  out[global_index()] = sum;
}

template <class Piece, int Stages>
void check_stages() {
  constexpr int width = sizeof(Piece) / int_bytes;
  const Array<int> in(tiles * threads * width, scattered);
  const Array<int> out(2 * threads);
  staged_sum<Piece, Stages><<<2, threads>>>(in, out);
  wait_for_kernels();
  for (int t = 0; t < 2 * threads; t++) {
    int sum = 0;
    for (int tile = 1; tile <= tiles; tile++) sum += in[(tile * threads - t % threads) * width - 1];
    EXPECT(out[t] == sum);
  }
}

// Thread t reads t bytes that end where the buffer does, or at a multiple of 16 before that.
__global__ void short_sources(const unsigned char* in, unsigned char* out) {
  __shared__ alignas(16) unsigned char rows[17][16];
  const unsigned t = threadIdx.x;
  const auto to = static_cast<unsigned>(__cvta_generic_to_shared(rows[t]));
  const unsigned char* from = in + (t == 0 ? 1 << 20 : t <= 7 ? 16 : 0);
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(t)
               : "memory");
  asm volatile("cp.async.wait_all;" ::: "memory");
  for (int at = 0; at < 16; at++) out[16 * t + at] = rows[t][at];
}

// Odd lanes ignore their source. A warp needs only __syncwarp after the wait.
__global__ void ignored_sources(const int* in, int* out) {
  __shared__ int values[32];
  const unsigned t = threadIdx.x;
  asm volatile(
      "{ .reg .pred ignore; .reg .b64 policy; setp.ne.u32 ignore, %2, 0;\n"
      "createpolicy.fractional.L2::evict_first.b64 policy, 1.0;\n"
      "cp.async.ca.shared.global.L2::cache_hint [%0], [%1], 4, ignore, policy; }" ::"r"(
          static_cast<unsigned>(__cvta_generic_to_shared(&values[t]))),
      "l"(in + t), "r"(t % 2)
      : "memory");
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncwarp();
  out[t] = values[31 - t];
}

// Threads past the end copy the last element again, and all then overwrite their source.
__global__ void clamped_in_place(int* data, int n) {
  __shared__ int values[threads];
  const int at = min(static_cast<int>(threadIdx.x), n - 1);
  __pipeline_memcpy_async(&values[at], &data[at], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  if (threadIdx.x < n) data[at] = values[n - 1 - at];
}

int main() {
  cudaDeviceProp device;
  CUDA(cudaGetDeviceProperties(&device, 0));
  EXPECT(device.major >= 8 && device.sharedMemPerBlockOptin > 64 << 10);

  check_stages<int, 2>();
  check_stages<int2, 3>();
  check_stages<int4, 4>();

  const Array<unsigned char> bytes(23, [](int at) { return at + 1; });
  const Array<unsigned char> rows(17 * 16);
  short_sources<<<1, 17>>>(bytes, rows);
  wait_for_kernels();
  for (int t = 0; t <= 16; t++) {
    for (int at = 0; at < 16; at++)
      EXPECT(rows[16 * t + at] == (at < t ? at + (t <= 7 ? 17 : 1) : 0));
  }

  const Array<int> data(41, scattered);
  const Array<int> out(32);
  ignored_sources<<<1, 32>>>(data, out);
  clamped_in_place<<<1, threads>>>(data, 41);
  wait_for_kernels();
  for (int t = 0; t < 32; t++) EXPECT(out[31 - t] == (t % 2 == 0 ? scattered(t) : 0));
  for (int t = 0; t < 41; t++) EXPECT(data[t] == scattered(40 - t));
  return verdict();
}
