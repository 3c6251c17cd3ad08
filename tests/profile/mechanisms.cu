// Kernels that are each bound by one thing, and a check that sampling them changes no result.
#include <cstdio>
#include <vector>

#define KERNEL extern "C" __global__ void

constexpr int n = 1 << 22;

__device__ int me() { return blockIdx.x * blockDim.x + threadIdx.x; }

KERNEL add_one(int4* cells) {
  const int4 old = cells[me()];
  cells[me()] = {old.x + 1, old.y + 1, old.z + 1, old.w + 1};
  if (me() == 0) printf("said once\n");
}

KERNEL one_bank(int* out, int rounds) {
  __shared__ volatile int tile[32 * 32];
  for (int round = 0; round < rounds; ++round)
    tile[threadIdx.x % 32 * 32 + threadIdx.x / 32] = round;
  if (me() == 0) *out = tile[0];
}

KERNEL one_address(float* total) { atomicAdd(total, 1.0F); }

KERNEL two_blocks(const int* cells, int* out) {
  int sum = 0;
  for (int index = me(); index < n; index += gridDim.x * blockDim.x) sum += cells[index];
  out[me()] = sum;
}

KERNEL chain(volatile int* flags) {
  while (blockIdx.x > 0 && flags[blockIdx.x] == 0) {
  }
  flags[blockIdx.x + 1] = 1;
}

KERNEL on_the_stack(const int* cells, int* out) {
  int counts[64] = {};
  for (int round = 0; round < 256; ++round) ++counts[(cells[0] + round) % 64];
  out[me()] = counts[cells[1]];
}

KERNEL in_doubles(float* out, int rounds) {
  double value = me();
  for (int round = 0; round < rounds; ++round) value = value * 0.5 + 1;
  out[me()] = value;
}

KERNEL half_the_lanes(float* out, int rounds) {
  if (threadIdx.x % 2 == 1) return;
  float value = me();
  for (int round = 0; round < rounds; ++round) value = value * 0.5F + 1;
  out[me()] = value;
}

KERNEL from_a_queue(int* next, int* out) {
  __shared__ int tile;
  while (true) {
    if (threadIdx.x == 0) tile = atomicAdd(next, 1);
    __syncthreads();
    const int index = tile * blockDim.x + threadIdx.x;
    if (index >= n) return;
    out[index] = index;
    __syncthreads();
  }
}

// Too short for the loop that ptxas unrolls, so only the straight code behind that runs.
KERNEL short_rows(const int* cells, int* out, int cols) {
  extern __shared__ int row[];
  for (int col = threadIdx.x; col < cols; col += 256) row[col] = cells[blockIdx.x * cols + col];
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = row[cols - 1];
}

KERNEL keep_on_heap(int** kept) {
  free(kept[me()]);
  kept[me()] = static_cast<int*>(malloc(16 << 10));
  *kept[me()] = 1;
}

template <class T>
T* zeros(int count) {
  T* cells = nullptr;
  cudaMalloc(&cells, sizeof(T) * count);
  cudaMemset(cells, 0, sizeof(T) * count);
  return cells;
}

int main() {
  int* cells = zeros<int>(4 * n);
  int* out = zeros<int>(n);
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  for (int turn = 0; turn < 2; ++turn) add_one<<<n / 256, 256>>>(reinterpret_cast<int4*>(cells));
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  std::vector<int> copy(4 * n);
  cudaMemcpy(copy.data(), cells, sizeof(int) * copy.size(), cudaMemcpyDeviceToHost);
  printf("%s in %f\n", copy == std::vector<int>(4 * n, 2) ? "right" : "wrong", 1000 * milliseconds);

  one_bank<<<528, 256>>>(out, 64);
  one_address<<<1024, 256>>>(zeros<float>(1));
  two_blocks<<<2, 256>>>(cells, out);
  chain<<<2000, 1>>>(zeros<int>(2001));
  on_the_stack<<<528, 256>>>(cells, out);
  in_doubles<<<1056, 256>>>(zeros<float>(n), 1024);
  half_the_lanes<<<1056, 256>>>(zeros<float>(n), 1024);
  from_a_queue<<<528, 256>>>(zeros<int>(1), out);
  short_rows<<<n / 1024, 256, 1024 * sizeof(int)>>>(cells, out, 1024);
  // Each launch needs over half of the heap.
  int** kept = zeros<int*>(320);
  keep_on_heap<<<10, 32>>>(kept);
  keep_on_heap<<<20, 16>>>(kept);
  return cudaDeviceSynchronize();
}
