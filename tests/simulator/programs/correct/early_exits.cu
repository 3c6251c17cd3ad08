// Threads that leave a kernel before a barrier, in the ways that are allowed.
#include "expect.cuh"

constexpr int threads = 64, n = 40;

__global__ void store_and_return(int* out) {
  __shared__ int cells[threads];
  const int t = threadIdx.x;
  if (t >= n) {
    out[t] = -1;
    return;
  }
  cells[t] = t;
  __syncthreads();
  out[t] = cells[n - 1 - t];
}

__global__ void halve_and_return(int* out) {
  __shared__ int sums[threads];
  const int t = threadIdx.x;
  sums[t] = 1;
  __syncthreads();
  for (int step = threads / 2; step > 0; step /= 2) {
    if (t >= step) return;
    sums[t] += sums[t + step];
    __syncthreads();
  }
  *out = sums[0];
}

// The destructor runs on both ways out, in code that they share.
struct Tally {
  int* total;
  __device__ ~Tally() { atomicAdd(total, 1); }
};

__global__ void return_through_destructor(int* total) {
  const Tally tally{total};
  if (threadIdx.x >= n) return;
  __syncthreads();
}

int main() {
  Array<int> out(threads), sum(1), total(1, zero);
  store_and_return<<<1, threads>>>(out);
  halve_and_return<<<1, threads>>>(sum);
  return_through_destructor<<<1, threads>>>(total);
  wait_for_kernels();
  EXPECT(out[0] == n - 1 && out[n] == -1 && sum[0] == threads && total[0] == threads);
  return verdict();
}
