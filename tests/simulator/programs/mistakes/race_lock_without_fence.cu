// expect: race
// A spin lock with no fence does not publish what it protects.
__device__ int lock, total;

__global__ void add() {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  total += blockIdx.x + 1;  // <- here
  atomicExch(&lock, 0);
}

int main() {
  add<<<4, 1>>>();
  cudaDeviceSynchronize();
}
