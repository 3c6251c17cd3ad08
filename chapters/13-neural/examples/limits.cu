// Where a float's exponential runs out, and what a shift does about it.
//   ./workbook run chapters/13-neural/examples/limits.cu
#include <cstdio>

#include "../../cuda_check.hpp"

__global__ void share_of_first(float first, float second) {
  const float plain = expf(first) / (expf(first) + expf(second));
  const float highest = fmaxf(first, second);
  const float shifted = expf(first - highest) / (expf(first - highest) + expf(second - highest));
  printf("%5.0f and %5.0f: plain %.4f, shifted %.4f\n", first, second, plain, shifted);
}

int main() {
  for (const float first : {1.0F, 88.0F, 100.0F, -200.0F}) {
    share_of_first<<<1, 1>>>(first, first + 1);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaDeviceSynchronize());
}
