// Prints the device's peak memory for a vector add, as a multiple of its three buffers.
// Usage: ./workbook run memory.cu [--checks basic] [-- POWER_OF_TWO]
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace {

__global__ void add(const float* a, const float* b, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) out[index] = a[index] + b[index];
}

/// Of the device, which is this program's parent.
double peak_bytes() {
  std::ifstream status("/proc/" + std::to_string(getppid()) + "/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  return kilobytes * 1024;
}

}  // namespace

int main(int count, char** arguments) {
  constexpr int block_threads = 256;
  const long power = count > 1 ? std::strtol(arguments[1], nullptr, 10) : 26;
  if (power < 8 || power > 28) {
    std::fputs("The length is 2 to the POWER_OF_TWO: give a number from 8 to 28.\n", stderr);
    return 2;
  }
  const int n = 1 << power;
  const std::size_t bytes = n * sizeof(float);
  std::vector<float> values(n, 1);
  float* buffers[3] = {};
  for (float*& buffer : buffers) {
    if (cudaMalloc(&buffer, bytes) != cudaSuccess) return 1;
  }
  cudaMemcpy(buffers[0], values.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(buffers[1], values.data(), bytes, cudaMemcpyHostToDevice);
  add<<<n / block_threads, block_threads>>>(buffers[0], buffers[1], buffers[2], n);
  cudaMemcpy(values.data(), buffers[2], bytes, cudaMemcpyDeviceToHost);
  std::printf("%.0f MB, %.2f times the buffers\n", peak_bytes() / 1e6,
              peak_bytes() / (3.0 * static_cast<double>(bytes)));
  for (float* buffer : buffers) cudaFree(buffer);
  return values.back() == 2 ? 0 : 1;
}
