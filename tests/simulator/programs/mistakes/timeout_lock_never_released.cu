// expect: timeout
// The second block waits for a lock that the first one kept.
// flags: --max-instructions 1000000
__device__ int lock;

__global__ void work() {
  while (atomicCAS(&lock, 0, 1) != 0) {  // <- here
  }
}

int main() {
  work<<<2, 1>>>();
  cudaDeviceSynchronize();
}
