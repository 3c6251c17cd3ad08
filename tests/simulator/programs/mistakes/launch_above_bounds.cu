// expect: bad-launch
// The block is larger than the kernel's __launch_bounds__.
__global__ void __launch_bounds__(128) work() {}

int main() {
  work<<<1, 256>>>();  // <- here
  cudaDeviceSynchronize();
}
