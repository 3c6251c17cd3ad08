// Prefix sums and a sort, each within independent segments that divide the input exactly.
#include "buffers.cuh"

constexpr int count = 1 << 24;
constexpr int threads = 256;
constexpr int warps = threads / warp_size;
constexpr int paired_segment = 2 * threads;  // For kernels where a thread handles two items.
constexpr int vector_items = 4;
constexpr int serial_segment = 128;
constexpr int value_limit = 1000;

// Two copies let a step read the old values while it writes the new ones.
extern "C" __global__ void scan_hillis_steele(const int* values, int* sums) {
  __shared__ int partial[2][threads];
  const int item = threadIdx.x;
  const int index = blockIdx.x * threads + item;
  int current = 0;
  partial[current][item] = values[index];
  __syncthreads();
  for (int distance = 1; distance < threads; distance *= 2) {
    const int earlier = item >= distance ? partial[current][item - distance] : 0;
    partial[1 - current][item] = partial[current][item] + earlier;
    current = 1 - current;
    __syncthreads();
  }
  sums[index] = partial[current][item];
}

// An exclusive scan up and down a tree: fewer additions, but more barriers and bank conflicts.
extern "C" __global__ void scan_blelloch(const int* values, int* sums) {
  __shared__ int tree[paired_segment];
  const int thread = threadIdx.x;
  const int index = blockIdx.x * paired_segment + thread;
  tree[thread] = values[index];
  tree[thread + threads] = values[index + threads];
  for (int distance = 1; distance < paired_segment; distance *= 2) {
    __syncthreads();
    const int right = 2 * distance * (thread + 1) - 1;
    if (right < paired_segment) tree[right] += tree[right - distance];
  }
  if (thread == 0) tree[paired_segment - 1] = 0;
  for (int distance = threads; distance > 0; distance /= 2) {
    __syncthreads();
    const int right = 2 * distance * (thread + 1) - 1;
    if (right < paired_segment) {
      const int left_sum = tree[right - distance];
      tree[right - distance] = tree[right];
      tree[right] += left_sum;
    }
  }
  __syncthreads();
  sums[index] = tree[thread];
  sums[index + threads] = tree[thread + threads];
}

// Warps scan in registers, so only their totals pass through shared memory.
__device__ int block_inclusive_sum(int value) {
  __shared__ int warp_totals[warps];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const int earlier = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += earlier;
  }
  if (lane == warp_size - 1) warp_totals[warp] = value;
  __syncthreads();
  for (int earlier_warp = 0; earlier_warp < warp; ++earlier_warp) {
    value += warp_totals[earlier_warp];
  }
  return value;
}

extern "C" __global__ void scan_shuffles(const int* values, int* sums) {
  const int index = blockIdx.x * threads + threadIdx.x;
  sums[index] = block_inclusive_sum(values[index]);
}

// Four items share one wide load and one round of shuffles.
extern "C" __global__ void scan_four_per_thread(const int4* values, int4* sums) {
  const int index = blockIdx.x * threads + threadIdx.x;
  int4 items = values[index];
  items.y += items.x;
  items.z += items.y;
  items.w += items.z;
  const int before = block_inclusive_sum(items.w) - items.w;
  sums[index] = make_int4(before + items.x, before + items.y, before + items.z, before + items.w);
}

// No barriers, but neighboring lanes are a whole segment apart in memory.
extern "C" __global__ void scan_serial_per_thread(const int* values, int* sums, int segment) {
  const int start = (blockIdx.x * blockDim.x + threadIdx.x) * segment;
  int sum = 0;
  for (int index = start; index < start + segment; ++index) {
    sum += values[index];
    sums[index] = sum;
  }
}

// Runs are sorted in alternating directions, so that each two form a bitonic sequence.
extern "C" __global__ void sort_bitonic(const int* values, int* sorted) {
  __shared__ int keys[paired_segment];
  const int thread = threadIdx.x;
  const int index = blockIdx.x * paired_segment + thread;
  keys[thread] = values[index];
  keys[thread + threads] = values[index + threads];
  for (int run = 2; run <= paired_segment; run *= 2) {
    for (int distance = run / 2; distance > 0; distance /= 2) {
      __syncthreads();
      const int left = 2 * thread - (thread & (distance - 1));
      const int left_key = keys[left];
      const int right_key = keys[left + distance];
      const bool ascending = (left & run) == 0;
      if ((left_key > right_key) == ascending) {
        keys[left] = right_key;
        keys[left + distance] = left_key;
      }
    }
  }
  __syncthreads();
  sorted[index] = keys[thread];
  sorted[index + threads] = keys[thread + threads];
}

int main() {
  Buffers buffers;
  const int* values =
      buffers.filled<int>(count, [](int index) { return random_bits(index) % value_limit; });
  int* out = buffers.output<int>(count);

  scan_hillis_steele<<<count / threads, threads>>>(values, out);
  scan_blelloch<<<count / paired_segment, threads>>>(values, out);
  scan_shuffles<<<count / threads, threads>>>(values, out);
  scan_four_per_thread<<<count / vector_items / threads, threads>>>(
      reinterpret_cast<const int4*>(values), reinterpret_cast<int4*>(out));
  scan_serial_per_thread<<<count / serial_segment / threads, threads>>>(values, out,
                                                                        serial_segment);
  sort_bitonic<<<count / paired_segment, threads>>>(values, out);
}
