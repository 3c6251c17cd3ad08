// Kernels with bulk copies and wgmma, whose times follow from a card's constants.
#include "../simulator/programs/correct/hopper.cuh"

constexpr int multiprocessors = 132;
constexpr int tile_bytes = 8192;
constexpr int tiles_of_a_block = 32;

// Each product reads 18 lines of shared memory.
__global__ void narrow_products(float* out, int rounds) {
  __shared__ alignas(1024) half tile[64][64];
  for (int at = threadIdx.x; at < 64 * 64; at += blockDim.x) tile[at / 64][at % 64] = 0;
  PROXY_FENCE();
  __syncthreads();
  float sums[4] = {};
#pragma unroll 1
  for (int round = 0; round < rounds; round++) {
    PRODUCT_FENCE(sums);
#pragma unroll
    for (int product = 0; product < 8; product++) PRODUCT(sums, tile, tile);
    COMMIT_AND_AWAIT(sums, 0);
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sums[0];
}

template <int stages>
__device__ void load_tiles(const char* in) {
  __shared__ alignas(16) char ring[stages][tile_bytes];
  __shared__ uint64_t full[stages];
  for (uint64_t& barrier : full) INIT(&barrier, 1);
#pragma unroll 1
  for (int turn = 0; turn < tiles_of_a_block + stages; turn++) {
    const int stage = turn % stages;
    if (turn >= stages) WAIT(&full[stage], (turn / stages - 1) % 2);
    if (turn >= tiles_of_a_block) continue;
    EXPECT_BYTES(&full[stage], tile_bytes);
    LOAD(ring[stage], in + (blockIdx.x * tiles_of_a_block + turn) * tile_bytes, tile_bytes,
         &full[stage]);
  }
}

__global__ void one_stage(const char* in) { load_tiles<1>(in); }
__global__ void five_stages(const char* in) { load_tiles<5>(in); }

int main() {
  constexpr int bytes = multiprocessors * tiles_of_a_block * tile_bytes;
  char* buffer = nullptr;
  cudaMalloc(&buffer, bytes);
  cudaMemset(buffer, 0, bytes);
  one_stage<<<multiprocessors, 1>>>(buffer);
  five_stages<<<multiprocessors, 1>>>(buffer);
  narrow_products<<<multiprocessors, 384>>>(reinterpret_cast<float*>(buffer), 100);
  cudaFree(buffer);
}
