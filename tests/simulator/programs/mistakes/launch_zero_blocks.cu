// expect: bad-launch
// The count of blocks is rounded down to zero.
__global__ void work() {}

int main() {
  const int n = 100;
  work<<<n / 256, 256>>>();  // <- here
  cudaDeviceSynchronize();
}
