// A NaN that the compiler works out is a value like any other, however it is spelt.
#include <cstdio>

__global__ void mark_missing(float* values) { values[0] = __builtin_bit_cast(float, 0x1ffU << 22); }

int main() {
  float* values = nullptr;
  cudaMalloc(&values, sizeof(float));
  mark_missing<<<1, 1>>>(values);
  float value = 0;
  cudaMemcpy(&value, values, sizeof value, cudaMemcpyDeviceToHost);
  cudaFree(values);
  if (value != value) std::puts("PASS");
}
