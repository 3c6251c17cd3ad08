// The variance of four values in two ways, as their mean grows. It is always 1.25.
//   ./workbook run chapters/13-neural/examples/cancellation.cu
#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int count = 4;

__global__ void variances(float first) {
  const float values[count] = {first, first + 1, first + 2, first + 3};
  float sum = 0;
  float squares = 0;
  for (const float value : values) {
    sum += value;
    squares += value * value;
  }
  const float mean = sum / count;
  const float one_pass = squares / count - mean * mean;

  float distances = 0;
  for (const float value : values) distances += (value - mean) * (value - mean);
  const float two_passes = distances / count;
  printf("From %6.0f: one pass %g, two passes %g\n", first, one_pass, two_passes);
}

int main() {
  for (const float first : {10.0F, 1000.0F, 10'000.0F, 100'000.0F}) {
    variances<<<1, 1>>>(first);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaDeviceSynchronize());
}
