// Mistakes with bulk copies and their barriers, one in each kernel.
// flags: --arch sm_90a
#include "../correct/hopper.cuh"

constexpr int cells = 64;
constexpr int bytes = cells * sizeof(int);

__device__ __align__(128) int in[2 * cells];
__device__ __align__(128) int out[2 * cells];
__shared__ __align__(1024) int tile[cells];
__shared__ uint64_t full;

__device__ bool set_up() {
  if (threadIdx.x == 0) INIT(&full, 1);
  __syncthreads();
  return threadIdx.x == 0;
}

__device__ void load_tile(int expected = bytes) {
  EXPECT_BYTES(&full, expected);
  LOAD(tile, in, bytes, &full);
}

__global__ void only_the_leader_waits() {
  if (set_up()) load_tile();
  __syncthreads();
  if (threadIdx.x == 0) WAIT(&full, 0);
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x];  // <- says count towards phase 0 of `full`. Wait
}

__global__ void one_lane_waits_for_a_load() {
  if (set_up()) load_tile();
  __syncthreads();
  if (threadIdx.x % 32 == 0) WAIT(&full, 0);
  out[threadIdx.x] = tile[threadIdx.x];  // <- says Only other lanes of this warp have waited
}

__global__ void one_lane_waits_for_a_thread() {
  if (set_up()) {
    tile[0] = 1;
    ARRIVE(&full);
  }
  if (threadIdx.x == 32) WAIT(&full, 0);
  if (threadIdx.x >= 32) out[threadIdx.x] = tile[0];  // <- says race on shared memory
}

__global__ void one_lane_waits_for_a_store() {
  tile[threadIdx.x] = 1;
  PROXY_FENCE();
  __syncthreads();
  if (threadIdx.x == 0) STORE(out, tile, bytes);
  AWAIT_STORES(0);
  if (threadIdx.x < 32) tile[threadIdx.x] = 2;  // <- says __syncwarp() in its own warp
}

__global__ void parity_never_flips() {
  const bool leads = set_up();
  for (int pass = 0; pass < 2; pass++) {
    if (leads) load_tile();
    __syncthreads();
    WAIT(&full, 0);
    out[threadIdx.x] = tile[threadIdx.x];  // <- says needs the parity 1
    __syncthreads();
  }
  WAIT(&full, 1);
}

__global__ void refilled_while_read() {
  const bool leads = set_up();
  if (leads) load_tile();
  WAIT(&full, 0);
  if (threadIdx.x >= 32) out[threadIdx.x] = tile[threadIdx.x];
  __shared__ uint64_t other;
  if (threadIdx.x != 63) return;
  INIT(&other, 1);
  EXPECT_BYTES(&other, bytes);
  LOAD(tile, in, bytes, &other);  // <- says only when all threads are done
  WAIT(&other, 0);
}

__global__ void no_proxy_fence() {
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) STORE(out, tile, bytes);  // <- says no fence.proxy.async
  AWAIT_STORES(0);
}

__global__ void overwritten_while_stored() {
  tile[threadIdx.x] = 1;
  PROXY_FENCE();
  __syncthreads();
  if (threadIdx.x == 0) STORE(out, tile, bytes);
  AWAIT_STORES(1);
  __syncthreads();
  tile[threadIdx.x] = 2;  // <- says may still be reading
  AWAIT_STORES(0);
}

__global__ void leaves_early() {
  if (set_up()) LOAD(tile, in, bytes, &full);  // <- says the block ended before
}

__global__ void blocks_store_to_one_place() {
  for (int& cell : tile) cell = blockIdx.x;
  PROXY_FENCE();
  STORE(out, tile, bytes);  // <- says race on global memory
  AWAIT_STORES(0);
}

__global__ void source_too_short() {
  if (!set_up()) return;
  EXPECT_BYTES(&full, bytes);
  LOAD(tile, in + cells + 4, bytes, &full);  // <- says read in[128]
  WAIT(&full, 0);
}

__global__ void source_never_set(const int* fresh) {
  if (!set_up()) return;
  EXPECT_BYTES(&full, bytes);
  LOAD(tile, fresh, bytes, &full);  // <- says read fresh[0] before
  WAIT(&full, 0);
  out[0] = tile[0] + 1;
}

__global__ void stores_unset_sums() {
  tile[threadIdx.x] += 1;  // <- says was stored to global memory
  PROXY_FENCE();
  __syncthreads();
  if (threadIdx.x == 0) STORE(out, tile, bytes);
  AWAIT_STORES(0);
}

// Those from here on stop their kernel.
__global__ void expects_elements() {
  if (set_up()) load_tile(cells);
  WAIT(&full, 0);  // <- says expects 64 bytes, but its copies bring 256
}

__global__ void expects_too_much() {
  if (set_up()) load_tile(2 * bytes);
  WAIT(&full, 0);  // <- says expects 512 bytes, but its copies bring 256
}

__global__ void all_arrive() {
  set_up();
  EXPECT_BYTES(&full, bytes);  // <- says too many arrivals
}

__global__ void waits_for_the_next_phase() {
  if (set_up()) load_tile();
  WAIT(&full, 0);
  WAIT(&full, 1);  // <- says for phase 1 of `full`, which has had 0 of its 1 arrival
}

__global__ void odd_size() { STORE(out, tile, 24); }       // <- says 24 bytes, which is no multiple
__global__ void odd_place() { STORE(out + 1, tile, 16); }  // <- says 4 bytes past a multiple of 16
__global__ void tile_too_small() { STORE(out, tile, 2 * bytes); }  // <- says spans 512 bytes

__global__ void map_by_value(CUtensorMap map) {
  map.opaque[15] = threadIdx.x;
  LOAD_BOX(tile, &map, 0, 0, &full);  // <- says __grid_constant__
}

__global__ void box_mistakes(const __grid_constant__ CUtensorMap map, int mistake) {
  if (mistake == 0) LOAD_BOX(tile, &map, 0, 0, &full);      // <- says not a tensor map
  if (mistake == 1) LOAD_BOX(tile + 4, &map, 0, 0, &full);  // <- says past a multiple of 128
  if (mistake == 2) LOAD_BOX(tile, &map, 4, 0, &full);      // <- says 8 bytes into a row
}

__global__ void map_too_large(const __grid_constant__ CUtensorMap map) {
  if (!set_up()) return;
  EXPECT_BYTES(&full, bytes);
  LOAD_BOX(tile, &map, 0, 3, &full);  // <- says check the map's sizes
  WAIT(&full, 0);
}

int main() {
  int* fresh = nullptr;
  cudaMalloc(&fresh, 2 * bytes);
  const CUtensorMap map = map_of(reinterpret_cast<half*>(fresh), 1000, 64, 2);
  for (const auto kernel :
       {only_the_leader_waits, parity_never_flips, refilled_while_read, no_proxy_fence,
        overwritten_while_stored, leaves_early, stores_unset_sums, source_too_short,
        one_lane_waits_for_a_load, one_lane_waits_for_a_thread, one_lane_waits_for_a_store})
    kernel<<<1, cells>>>();
  blocks_store_to_one_place<<<2, 1>>>();
  source_never_set<<<1, 1>>>(fresh);
  map_too_large<<<1, 1>>>(map);
  for (const auto kernel : {expects_elements, expects_too_much, all_arrive,
                            waits_for_the_next_phase, odd_size, odd_place, tile_too_small}) {
    kernel<<<1, cells>>>();
    cudaDeviceReset();
  }
  for (int mistake = 0; mistake < 3; mistake++) {
    box_mistakes<<<1, 1>>>(mistake == 0 ? CUtensorMap{} : map, mistake);
    cudaDeviceReset();
  }
  map_by_value<<<1, 1>>>(map);
  cudaDeviceReset();
}
