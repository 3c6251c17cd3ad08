// Mistakes with wgmma, one in each kernel.
// flags: --arch sm_90a
#include "../correct/hopper.cuh"

__device__ float out[256];
__device__ __align__(16) half in[8][64];
__shared__ __align__(1024) half a[64][64];
__shared__ __align__(1024) half b[8][64];

__device__ void fill_tiles(int rows = 64) {
  for (int at = threadIdx.x; at < rows * 64; at += blockDim.x) a[at / 64][at % 64] = 1;
  for (int at = threadIdx.x; at < 8 * 64; at += blockDim.x) b[at / 64][at % 64] = 1;
  PROXY_FENCE();
  __syncthreads();
}

#define MULTIPLY(left) \
  float sums[4] = {};  \
  PRODUCT_FENCE(sums); \
  PRODUCT(sums, a, b); \
  COMMIT_AND_AWAIT(sums, left)

__global__ void used_before_the_wait() {
  fill_tiles();
  MULTIPLY(1);
  out[threadIdx.x] = sums[1];  // <- says used a sum
  COMMIT_AND_AWAIT(sums, 0);
}

__global__ void cleared_before_the_wait() {
  fill_tiles();
  MULTIPLY(1);
  for (float& sum : sums) sum = 0;  // <- says overwrote a sum
  COMMIT_AND_AWAIT(sums, 0);
}

__global__ void never_awaited() {
  fill_tiles();
  MULTIPLY(1);  // <- says never waited for
}

__global__ void no_fence() {
  fill_tiles();
  float sums[4] = {};
  PRODUCT(sums, a, b);  // <- says had run no wgmma.fence
  COMMIT_AND_AWAIT(sums, 0);
}

__global__ void scaled_after_the_fence() {
  fill_tiles();
  MULTIPLY(0);
  sums[2] *= 2;
  PRODUCT(sums, a, b);  // <- says set after the last wgmma.fence
  COMMIT_AND_AWAIT(sums, 0);
}

__global__ void no_proxy_fence() {
  fill_tiles();
  b[0][threadIdx.x % 16] = 2;
  __syncthreads();
  MULTIPLY(0);  // <- says no fence.proxy.async
}

__global__ void other_warpgroup_still_reads() {
  __shared__ uint64_t full;
  if (threadIdx.x == 0) INIT(&full, 1);
  fill_tiles();
  MULTIPLY(0);
  if (threadIdx.x != 128) return;
  EXPECT_BYTES(&full, sizeof b);
  LOAD(b, in, sizeof b, &full);  // <- says the wgmma that thread 0 of block 0 started
  WAIT(&full, 0);
}

__global__ void last_rows_never_set() {
  fill_tiles(56);
  MULTIPLY(0);  // <- says read a[56][0] before anything had set it
  out[threadIdx.x] = sums[2];
}

// Those from here on stop their kernel.
__global__ void producer_comes_first() {
  fill_tiles();
  if (threadIdx.x < 32) return;
  MULTIPLY(0);  // <- says threads 0 to 31 of its block did not
}

__global__ void one_warp_waits_elsewhere() {
  fill_tiles();
  if (threadIdx.x < 96) {
    MULTIPLY(0);  // <- says threads 96 to 127 of its block did not
  }
  __syncthreads();
}

__global__ void rows_by_warp() {
  float sums[4] = {};
  PRODUCT(sums, a[threadIdx.x / 32 * 16], b);  // <- says with other descriptors
}

__global__ void factors_swapped() {
  float sums[4] = {};
  PRODUCT(sums, b, a);  // <- says from byte 0 of `b`, which holds 1024 bytes
}

int main() {
  for (const auto kernel : {used_before_the_wait, cleared_before_the_wait, never_awaited, no_fence,
                            scaled_after_the_fence, no_proxy_fence, last_rows_never_set})
    kernel<<<1, 128>>>();
  other_warpgroup_still_reads<<<1, 256>>>();
  for (const auto kernel :
       {producer_comes_first, one_warp_waits_elsewhere, rows_by_warp, factors_swapped}) {
    kernel<<<1, 128>>>();
    cudaDeviceReset();
  }
}
