// No search and no atomics. The sums of groups of 32 values are scanned, by doubling in global
// memory, and a segment's sum is the difference of the running sums at its ends.
#include <utility>

constexpr int threads = 128;

__global__ void sum_groups(const int* values, int* totals, int n) {
  const int index = blockIdx.x * threads + threadIdx.x;
  const int total = __reduce_add_sync(~0U, index < n ? values[index] : 0);
  if (index % 32 == 0 && index < n) totals[index / 32] = total;
}

__global__ void add_left(const int* from, int* to, int stride, int groups) {
  const int group = blockIdx.x * threads + threadIdx.x;
  if (group < groups) to[group] = from[group] + (group >= stride ? from[group - stride] : 0);
}

__device__ int sum_before(int end, const int* values, const int* scanned) {
  int sum = end >= 32 ? scanned[end / 32 - 1] : 0;
  for (int index = end / 32 * 32; index < end; ++index) sum += values[index];
  return sum;
}

__global__ void subtract(const int* values, const int* starts, const int* scanned, int* sums,
                         int segments) {
  const int segment = blockIdx.x * threads + threadIdx.x;
  if (segment >= segments) return;
  sums[segment] = sum_before(starts[segment + 1], values, scanned) -
                  sum_before(starts[segment], values, scanned);
}

void segmented_sum(const int* values, const int* starts, int* sums, int n, int segments) {
  const int groups = (n + 31) / 32;
  int* scratch = nullptr;
  cudaMalloc(&scratch, sizeof(int) * (2 * groups + 1));
  int* from = scratch;
  int* to = scratch + groups;
  sum_groups<<<n / threads + 1, threads>>>(values, from, n);
  for (int stride = 1; stride < groups; stride *= 2) {
    add_left<<<groups / threads + 1, threads>>>(from, to, stride, groups);
    std::swap(from, to);
  }
  subtract<<<segments / threads + 1, threads>>>(values, starts, from, sums, segments);
  cudaFree(scratch);
}
