// No array of flags. Warps count by voting, and only their counts are scanned, by doubling in
// global memory. The count is copied out of the scan.
#include <utility>

constexpr int threads = 128;

__global__ void count_warps(const int* in, int* counts, int n) {
  const int index = blockIdx.x * threads + threadIdx.x;
  const unsigned votes = __ballot_sync(~0U, index < n && in[index] > 0);
  if (index % 32 == 0 && index < n) counts[index / 32] = __popc(votes);
}

__global__ void add_left(const int* from, int* to, int stride, int n) {
  const int index = blockIdx.x * threads + threadIdx.x;
  if (index < n) to[index] = from[index] + (index >= stride ? from[index - stride] : 0);
}

__global__ void place(const int* in, const int* ends, int* out, int n) {
  const int index = blockIdx.x * threads + threadIdx.x;
  const bool keep = index < n && in[index] > 0;
  const unsigned votes = __ballot_sync(~0U, keep);
  if (keep) out[ends[index / 32] - __popc(votes >> index % 32)] = in[index];
}

void compact(const int* in, int* out, int* count, int n) {
  const int warps = (n + 31) / 32;
  int* scratch = nullptr;
  cudaMalloc(&scratch, sizeof(int) * 2 * warps);
  int* from = scratch;
  int* to = scratch + warps;
  count_warps<<<n / threads + 1, threads>>>(in, from, n);
  for (int stride = 1; stride < warps; stride *= 2) {
    add_left<<<warps / threads + 1, threads>>>(from, to, stride, warps);
    std::swap(from, to);
  }
  place<<<n / threads + 1, threads>>>(in, from, out, n);
  cudaMemcpy(count, from + warps - 1, sizeof(int), cudaMemcpyDeviceToDevice);
  cudaFree(scratch);
}
