// expect: misaligned
// Doubles follow an odd number of ints in dynamic shared memory.
__global__ void stage(int n) {
  extern __shared__ int keys[];
  auto* values = reinterpret_cast<double*>(keys + n);
  values[threadIdx.x] = 1;  // <- here
}

int main() {
  stage<<<1, 5, 64>>>(5);
  cudaDeviceSynchronize();
}
