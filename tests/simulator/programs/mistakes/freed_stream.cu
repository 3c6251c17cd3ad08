// expect: use-after-free
// A kernel is launched into a destroyed stream.
__global__ void work() {}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamDestroy(stream);
  work<<<1, 1, 0, stream>>>();  // <- here
}
