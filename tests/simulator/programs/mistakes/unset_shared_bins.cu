// expect: uninitialized
// Shared bins are added to but never cleared.
__device__ int bins[8];

__global__ void histogram() {
  __shared__ int counts[8];
  atomicAdd(&counts[threadIdx.x % 8], 1);  // <- here
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  histogram<<<2, 64>>>();
  cudaDeviceSynchronize();
}
