// Evaluates a polynomial at a few points, with its coefficients in constant memory.
#include <cstdio>

#include "../../cuda_check.hpp"

constexpr int terms = 3;
constexpr int points = 4;

__constant__ float coefficients[terms];

__global__ void evaluate() {
  const float x = threadIdx.x;
  float y = 0.0f;
  for (const float coefficient : coefficients) y = y * x + coefficient;
  printf("p(%g) = %g\n", x, y);
}

int main() {
  const float highest_first[terms] = {2.0f, -3.0f, 1.0f};
  CUDA_CHECK(cudaMemcpyToSymbol(coefficients, highest_first, terms * sizeof(float)));
  evaluate<<<1, points>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
