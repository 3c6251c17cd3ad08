// expect: race
// A fence for one block is used to hand data to another.
__device__ int parts[4], total;
__device__ unsigned done;

__global__ void sum() {
  parts[blockIdx.x] = blockIdx.x + 1;  // <- here
  __threadfence_block();
  if (atomicAdd(&done, 1) != gridDim.x - 1) return;
  for (int part : parts) total += part;  // <- here
}

int main() {
  sum<<<4, 1>>>();
  cudaDeviceSynchronize();
}
