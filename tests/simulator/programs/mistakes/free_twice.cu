// expect: bad-free
// A buffer is freed by hand and again by its destructor.
#include <cstdio>
#include <vector>

struct DeviceImage {
  unsigned char* pixels;
  explicit DeviceImage(size_t count) { cudaMalloc(&pixels, count); }
  DeviceImage(const DeviceImage&) = delete;
  ~DeviceImage() { cudaFree(pixels); }  // <- here
};

__global__ void invert(unsigned char* pixels, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) pixels[i] = 255 - pixels[i];
}

int main() {
  const int n = 30 * 30;
  std::vector<unsigned char> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = i % 256;

  DeviceImage image(n);
  cudaMemcpy(image.pixels, in.data(), n, cudaMemcpyHostToDevice);
  invert<<<(n + 127) / 128, 128>>>(image.pixels, n);
  cudaMemcpy(out.data(), image.pixels, n, cudaMemcpyDeviceToHost);
  cudaFree(image.pixels);  // <- here

  printf("first = %d\n", out[0]);
  return 0;
}
